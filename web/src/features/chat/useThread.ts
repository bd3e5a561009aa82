import { useEffect, useReducer } from "react";
import { api, byId, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import { live, useConnectionLost } from "@/api/live";
import type { View } from "@/api/types";
import { reduceThread } from "./thread";

/** Follows a conversation. `initial` is shown until the server's snapshot comes. */
export function useThread(id: string, initial?: View) {
  const [thread, dispatch] = useReducer(reduceThread, initial);
  useEffect(() => live.subscribe(id, dispatch), [id]);

  // A conversation that is restored from the trash needs a new subscription.
  const gone = thread === "gone";
  useEffect(() => {
    if (!gone) return;
    return live.onListed(
      ({ conversation }) => conversation?.id === id && !conversation.deleted && live.renew(id),
    );
  }, [id, gone]);

  // Without the socket, the conversation can at least be read.
  const stranded = useConnectionLost() && !thread;
  useEffect(() => {
    if (!stranded) return;
    const request = new AbortController();
    unwrap(api.GET("/api/conversations/{id}", { ...byId(id), signal: request.signal })).then(
      (view) => dispatch({ type: "snapshot", view }),
      // Any other failure is covered by "Reconnecting".
      (error) => hasStatus(error, 404) && dispatch({ type: "gone" }),
    );
    return () => request.abort();
  }, [id, stranded]);

  return { thread, dispatch };
}
