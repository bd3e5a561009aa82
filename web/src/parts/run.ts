import { createContext, use, useMemo, useState } from "react";
import { api, byId, unwrap } from "@/api/client";

// Longer than the gap in a double click or a double tap.
const SETTLE_MS = 600;

/** Gives what the parts of an answer can do to its run. A retry uses `model`, if one is picked. */
export function useRunControls(id: string, model: string | undefined) {
  const [settling, setSettling] = useState(false);
  return useMemo(
    () => ({
      /** An approval has just been answered, and another card may be sliding under the pointer. */
      settling,
      retry: () => unwrap(api.POST("/api/conversations/{id}/retry", { ...byId(id), body: { model } })),
      wholeMessage: (messageId: string) =>
        unwrap(
          api.GET("/api/conversations/{id}/messages/{messageId}", { params: { path: { id, messageId } } }),
        ),
      answer: (pauseId: string, body: { approved: boolean; text?: string }) => {
        setSettling(true);
        setTimeout(() => setSettling(false), SETTLE_MS);
        return unwrap(
          api.POST("/api/conversations/{id}/pauses/{pauseId}", { params: { path: { id, pauseId } }, body }),
        );
      },
    }),
    [id, model, settling],
  );
}

export const RunContext = createContext<ReturnType<typeof useRunControls> | null>(null);

/** The id of the answer that the parts belong to. */
export const MessageIdContext = createContext("");

export function useRun() {
  const run = use(RunContext);
  if (!run) throw new Error("useRun needs an open conversation");
  return run;
}
