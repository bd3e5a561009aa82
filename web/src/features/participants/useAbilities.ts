import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/api/client";
import type { Participants } from "@/api/types";
import type { ComposerState } from "../composer/useComposer";

export function abilitiesQuery(id: string, { toolkits, without }: Participants = {}, draft = false) {
  const query = { toolkits, without, draft };
  return queryOptions({
    queryKey: ["abilities", id, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/agents/{id}/abilities", {
          params: { path: { id }, query },
          querySerializer: { array: { style: "form", explode: false } },
        }),
      ),
  });
}

/** Loads the toolkits, tools and skills that the next answer would have. */
export function useAbilities({ agentId, participants, settings }: ComposerState, enabled = true) {
  return useQuery({
    ...abilitiesQuery(agentId, participants, settings.draft),
    placeholderData: keepPreviousData,
    enabled,
  });
}
