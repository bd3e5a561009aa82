import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, byId, unwrap } from "@/api/client";
import { modelsQuery, queryClient, refresh } from "@/api/queries";
import type { Model, Preset, Provider } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { initialConnection } from "./presets";
import { jobsQuery, providersQuery } from "./queries";
import { chosenModels, type Selection, withListed } from "./selection";

/** Holds a provider that is being added or edited, with the requests that list, test and save it. */
export function useProviderDraft(preset: Preset, provider?: Provider) {
  const fields = useFields(initialConnection(preset, provider));
  const connection = fields.values;
  const [name, setName] = useState(provider?.name ?? preset.name);
  const [selection, setSelection] = useState<Selection>({
    models: provider?.models ?? [],
    chosen: provider?.models.map(({ id }) => id) ?? [],
  });

  // Only the last request's outcome is news.
  const forget = () => {
    for (const request of [discover, test, save]) if (!request.isPending) request.reset();
  };

  const discover = useMutation({
    mutationFn: () => unwrap(api.POST("/api/providers/discover", { body: connection })),
    onSuccess: ({ models, recommended }) => setSelection((old) => withListed(old, models, recommended)),
  });
  const test = useMutation({
    mutationFn: (model: Model) => unwrap(api.POST("/api/providers/test", { body: { connection, model } })),
  });
  const save = useMutation({
    mutationFn: (defaultModel: string | undefined) => {
      const body = { name, connection, models: chosenModels(selection), defaultModel };
      return unwrap(
        provider
          ? api.PUT("/api/providers/{id}", { ...byId(provider.id), body })
          : api.POST("/api/providers", { body }),
      );
    },
    // The next page must not open on the old list and say that there is no model.
    onSuccess: () =>
      Promise.all([refresh(providersQuery, jobsQuery), queryClient.refetchQueries(modelsQuery)]),
  });

  return { fields, name, setName, selection, setSelection, discover, test, save, forget };
}
