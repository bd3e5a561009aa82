import { queryOptions, skipToken, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { api, itemsOf, unwrap } from "@/api/client";
import { queryClient, refresh } from "@/api/queries";
import type { Conversation } from "@/api/types";
import { mergeConversations, type Section } from "./merge";

/** Every list of conversations has a key that starts with this one. */
export const lists = { queryKey: ["conversations"] };

export const foldersQuery = queryOptions({
  queryKey: [...lists.queryKey, "folders"],
  queryFn: () => itemsOf(api.GET("/api/folders")),
});

// Live changes lie beside the pages, where a slow fetch cannot overwrite them.
const listedQuery = queryOptions<Conversation[]>({ queryKey: ["listed"], queryFn: skipToken });

// An import changes thousands. Then the pages are read again instead.
const MOST_LISTED = 100;
let catchingUp = false;

export function noteListed(conversation: Conversation) {
  const old = queryClient.getQueryData(listedQuery.queryKey) ?? [];
  if (old.length < MOST_LISTED) {
    queryClient.setQueryData(listedQuery.queryKey, [
      ...old.filter(({ id, version }) => id !== conversation.id || version > conversation.version),
      conversation,
    ]);
    return;
  }
  if (catchingUp) return;
  catchingUp = true;
  setTimeout(() => {
    catchingUp = false;
    refreshList();
  }, 500);
}

/** Fetches the lists again, and forgets the live changes that they now include. */
export async function refreshList() {
  const included = new Set(queryClient.getQueryData(listedQuery.queryKey)?.map(versionOf));
  // A first fetch that is still under way would be joined, though it may be older than the socket.
  await queryClient.cancelQueries(lists);
  await refresh(lists);
  const shown = queryClient.getQueryCache().findAll({ ...lists, type: "active" });
  if (shown.some(({ state }) => state.isInvalidated)) return;
  queryClient.setQueryData(listedQuery.queryKey, (old = []) =>
    old.filter((c) => !included.has(versionOf(c))),
  );
}

const versionOf = ({ id, version }: Conversation) => `${id}/${version}`;

export function usePages(filter: Section | { section: "trash" }) {
  return useInfiniteQuery({
    queryKey: [...lists.queryKey, filter],
    queryFn: ({ pageParam }) =>
      unwrap(api.GET("/api/conversations", { params: { query: { ...filter, cursor: pageParam } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next || undefined,
    // The socket keeps it fresh, but only while it is shown.
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}

export type Pages = ReturnType<typeof usePages>;

/** Gives a part of the list, as it is now. */
export function useSection(section: Section) {
  const pages = usePages(section);
  const listed = useQuery(listedQuery).data ?? [];
  const loaded = pages.data?.pages.flatMap((page) => page.items);
  const since = pages.hasNextPage ? loaded?.at(-1)?.updatedAt : 0;
  return { conversations: loaded && mergeConversations([...loaded, ...listed], section, since), pages };
}
