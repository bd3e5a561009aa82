import { createContext, use, useMemo } from "react";
import { api, byId, unwrap } from "@/api/client";

/** Gives what the parts of an answer can do to its run. A retry uses `model`, if one is picked. */
export function useRunControls(id: string, model?: string) {
  return useMemo(
    () => ({
      conversationId: id,
      retry: () => unwrap(api.POST("/api/conversations/{id}/retry", { ...byId(id), body: { model } })),
      wholeMessage: (messageId: string) =>
        unwrap(
          api.GET("/api/conversations/{id}/messages/{messageId}", { params: { path: { id, messageId } } }),
        ),
    }),
    [id, model],
  );
}

export const RunContext = createContext<ReturnType<typeof useRunControls> | null>(null);

export function useRun() {
  const run = use(RunContext);
  if (!run) throw new Error("useRun needs an open conversation");
  return run;
}
