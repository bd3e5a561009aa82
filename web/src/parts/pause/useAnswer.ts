import { useMutation } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { api, unwrap } from "@/api/client";
import type { Answer, Pause } from "@/api/types";
import { useRun } from "../run";
import { storeDraft } from "./draft";

/** An answer whose values are JSON already, so that a big number arrives as it was written. */
export type Reply = Omit<Answer, "values"> & { values?: string };

function serialize({ values, ...rest }: Reply): string {
  const text = JSON.stringify(rest);
  return values ? `${text.slice(0, -1)},"values":${values}}` : text;
}

// Longer than the gap in a double click or a double tap.
const SETTLE_MS = 600;
const watchers = new Set<() => void>();
let settling = 0;

function watch(watcher: () => void) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

function settle(change: number) {
  settling += change;
  for (const watcher of watchers) watcher();
}

/** Answers a pause. `send` takes a function, so that what is wrong with a field shows like the server's errors. */
export function useAnswer(pause: Pause) {
  const id = useRun().conversationId;
  // A card has just been answered, and another may be sliding under the pointer.
  const unsettled = useSyncExternalStore(watch, () => settling > 0);
  const { mutate, error, variables, isPending, isSuccess } = useMutation({
    mutationFn: ({ approved, rest }: { approved: boolean; rest?: () => Omit<Reply, "approved"> }) => {
      const body = { approved, ...rest?.() };
      settle(1);
      setTimeout(settle, SETTLE_MS, -1);
      const request = {
        params: { path: { id, pauseId: pause.id } },
        body,
        bodySerializer: () => serialize(body),
      };
      return unwrap(api.POST("/api/conversations/{id}/pauses/{pauseId}", request));
    },
    onSuccess: () => storeDraft(pause.id, undefined),
  });
  // The card stays until the run moves on, which may wait for other answers.
  const answered = isPending || isSuccess;
  return {
    error,
    answered,
    send: (approved: boolean, rest?: () => Omit<Reply, "approved">) => answered || mutate({ approved, rest }),
    /** The state of the button that approves, or of the one that declines. */
    button: (approved: boolean) => ({
      busy: answered && variables?.approved === approved,
      disabled: answered ? variables?.approved !== approved : unsettled,
    }),
  };
}

export type Answering = ReturnType<typeof useAnswer>;
