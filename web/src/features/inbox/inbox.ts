import { infiniteQueryOptions } from "@tanstack/react-query";
import { api, unwrap } from "@/api/client";
import { queryClient, refresh } from "@/api/queries";
import type { Conversation } from "@/api/types";

export const inboxQuery = infiniteQueryOptions({
  queryKey: ["inbox"],
  queryFn: ({ pageParam }) => unwrap(api.GET("/api/inbox", { params: { query: { cursor: pageParam } } })),
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page) => page.next || undefined,
});

// One of these may not be among the loaded items yet, or lie on a later page.
const seenWaiting = new Set<string>();

/** Reads the inbox again if a change to this conversation can have changed it. */
export function noteForInbox({ id, status }: Conversation) {
  const pages = queryClient.getQueryData(inboxQuery.queryKey)?.pages ?? [];
  const listed = pages.some(({ items }) => items.some(({ conversationId }) => conversationId === id));
  const waited = seenWaiting.delete(id);
  if (status === "waiting") seenWaiting.add(id);
  if (status === "waiting" || waited || listed) refreshInbox();
}

export async function refreshInbox() {
  // A first fetch that is still under way would be joined, though it may be older than the change.
  await queryClient.cancelQueries(inboxQuery);
  await refresh(inboxQuery);
}
