import { useEffect } from "react";
import { live } from "@/api/live";
import { queryClient, refresh, sessionQuery } from "@/api/queries";
import { noteListed, refreshList } from "../conversations/list";
import { noteForInbox, refreshInbox } from "../inbox/inbox";

function catchUp() {
  refreshList();
  refreshInbox();
}

/** Keeps the socket open while someone is signed in, and catches up on what it missed. */
export function useLiveUpdates() {
  useEffect(() => {
    const stopListing = live.onListed(({ conversation }) => {
      if (!conversation) return catchUp();
      noteListed(conversation);
      noteForInbox(conversation);
    });
    const stopWatching = live.onState((state) => {
      // A refused handshake carries no reason, so ask whether the sign-in still holds.
      refresh(sessionQuery);
      if (state !== "open") return;
      catchUp();
      queryClient.refetchQueries({ type: "active", predicate: (query) => query.state.status === "error" });
    });
    addEventListener("online", live.hurry);
    addEventListener("focus", live.hurry);
    live.connect();
    return () => {
      stopListing();
      stopWatching();
      removeEventListener("online", live.hurry);
      removeEventListener("focus", live.hurry);
      live.disconnect();
    };
  }, []);
}
