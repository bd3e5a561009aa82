import { useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery, queryClient } from "@/api/queries";

/** Loads one agent. The catalog's copy, if there is one, stands in meanwhile. */
export function useAgent(id: string | undefined) {
  return useQuery({
    queryKey: [...agentsQuery.queryKey, id],
    queryFn: () => unwrap(api.GET("/api/agents/{id}", byId(id ?? ""))),
    enabled: id !== undefined,
    placeholderData: () => queryClient.getQueryData(agentsQuery.queryKey)?.find((agent) => agent.id === id),
  });
}
