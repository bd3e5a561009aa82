import {
  infiniteQueryOptions,
  queryOptions,
  skipToken,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { useMemo } from "react";
import { api, unwrap } from "@/api/client";
import { queryClient, refresh } from "@/api/queries";
import type { Conversation } from "@/api/types";
import { mergeConversations } from "./merge";

const pagesQuery = infiniteQueryOptions({
  queryKey: ["conversations"],
  queryFn: ({ pageParam }) =>
    unwrap(api.GET("/api/conversations", { params: { query: { cursor: pageParam } } })),
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page) => page.next || undefined,
  // The socket keeps it fresh.
  staleTime: Number.POSITIVE_INFINITY,
});

// Live changes lie beside the pages, where a slow fetch cannot overwrite them.
const listedQuery = queryOptions<Conversation[]>({ queryKey: ["listed"], queryFn: skipToken });

export function noteListed(conversation: Conversation) {
  queryClient.setQueryData(listedQuery.queryKey, (old = []) => [
    ...old.filter(({ id, version }) => id !== conversation.id || version > conversation.version),
    conversation,
  ]);
}

/** Fetches the list again, and forgets the live changes that it now includes. */
export async function refreshList() {
  const included = new Set(queryClient.getQueryData(listedQuery.queryKey)?.map(versionOf));
  // A first fetch that is still under way would be joined, though it may be older than the socket.
  await queryClient.cancelQueries(pagesQuery);
  await refresh(pagesQuery);
  if (queryClient.getQueryState(pagesQuery.queryKey)?.isInvalidated) return;
  queryClient.setQueryData(listedQuery.queryKey, (old = []) =>
    old.filter((c) => !included.has(versionOf(c))),
  );
}

const versionOf = ({ id, version }: Conversation) => `${id}/${version}`;

export function useConversations() {
  const pages = useInfiniteQuery(pagesQuery);
  const listed = useQuery(listedQuery).data;
  const conversations = useMemo(
    () =>
      pages.data &&
      mergeConversations([...pages.data.pages.flatMap((page) => page.items), ...(listed ?? [])]),
    [pages.data, listed],
  );
  return { conversations, pages };
}
