import { useMutation } from "@tanstack/react-query";
import { type Dispatch, useEffect, useRef, useState } from "react";
import { api, unwrap } from "@/api/client";
import { useSteady } from "@/lib/useSteady";
import { toastError } from "@/ui/Toasts";
import { type OpenThread, shownOf, type ThreadEvent } from "./thread";
import { useFollow } from "./useFollow";

// Messages above a target, so that arriving does not at once load more and move the page.
const LEAD = 20;
const HIGHLIGHT_MS = 2500;

/** A message to bring into view. With an id, it waits for that version of it. */
export interface Target {
  depth: number;
  messageId?: string;
  align?: "start" | "nearest";
  highlight?: boolean;
}

/** Moves the reader through a chat of any length, loading only the pages around them. */
export function useNavigation(view: OpenThread, dispatch: Dispatch<ThreadEvent>) {
  const follow = useFollow(!view.detached);
  const [target, setTarget] = useState<Target>();
  const [highlighted, setHighlighted] = useState<string>();
  const [reading, setReading] = useState<number>();
  const jumps = useRef(0);

  /** Loads a page, and says whether it is still wanted: a jump makes those on their way useless. */
  const load = async (query: { before: string } | { from: number }) => {
    const jump = jumps.current;
    const params = { path: { id: view.id }, query };
    const { items, marks } = await unwrap(api.GET("/api/conversations/{id}/messages", { params }));
    if (jump === jumps.current) dispatch({ type: "page", items, marks });
    return jump === jumps.current;
  };
  const older = useMutation({ mutationFn: (before: string) => load({ before }) });
  const newer = useMutation({ mutationFn: (from: number) => load({ from }) });

  const goTo = useSteady(async (to: Target) => {
    follow.hold();
    jumps.current++;
    const index = indexOf(shownOf(view), to);
    if (index < Math.min(LEAD, to.depth - 1)) {
      if (!(await load({ from: Math.max(1, to.depth - LEAD) }).catch(toastError))) return;
    }
    setTarget(to);
    setReading(to.depth);
    if (to.highlight) setHighlighted(to.messageId);
  });

  const toLatest = useSteady(() => {
    jumps.current++;
    dispatch({ type: "latest" });
    setTarget(undefined);
    setReading(undefined);
    follow.resume();
  });

  useEffect(() => {
    if (!highlighted) return;
    const timer = setTimeout(() => setHighlighted(undefined), HIGHLIGHT_MS);
    return () => clearTimeout(timer);
  }, [highlighted]);

  return {
    follow,
    older,
    newer,
    goTo,
    toLatest,
    target,
    arrived: () => setTarget(undefined),
    highlighted,
    /** The depth of the message that is being read. */
    reading: reading ?? view.messageCount,
    // After a jump it is the target, even one that is too near the end to come to the top.
    onRead: (depth?: number) => follow.isHeld() || setReading(depth),
  };
}

export type Navigation = ReturnType<typeof useNavigation>;

export function indexOf(messages: OpenThread["messages"], { depth, messageId }: Target): number {
  return messages.findIndex((message) => (messageId ? message.id === messageId : message.depth === depth));
}
