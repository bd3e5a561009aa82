import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, unwrap } from "@/api/client";

/** Reads every turn of a chat, a page after another. They are read again when `revision` changes. */
export function useTurns(id: string, revision: string | undefined, enabled = true) {
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ["outline", id, revision, "all"],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/api/conversations/{id}/outline", { params: { path: { id }, query: { cursor } } })),
    initialPageParam: 0,
    getNextPageParam: (page) => Number(page.next) || undefined,
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
    enabled,
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each page that comes asks for the next
  useEffect(() => {
    if (enabled && hasNextPage && !isFetching && !error) fetchNextPage();
  }, [enabled, hasNextPage, isFetching, error, fetchNextPage, data]);

  const turns = data?.pages.flatMap((page) => page.items) ?? [];
  return { turns, loading: isFetching || hasNextPage, error, refetch };
}
