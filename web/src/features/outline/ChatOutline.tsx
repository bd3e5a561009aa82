import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, unwrap } from "@/api/client";
import type { View } from "@/api/types";
import { ErrorNote } from "@/ui/Note";
import { Spinner } from "@/ui/Spinner";
import { Outline } from "./Outline";

interface ChatOutlineProps {
  view: View;
  depth: number;
  onJump: (depth: number) => void;
}

/** The outline of a stored chat. Its list is fetched only when it is opened. */
export default function ChatOutline({ view, depth, onJump }: ChatOutlineProps) {
  const [open, setOpen] = useState(false);
  const fetchTurns = (query: { sample?: boolean; cursor?: number }) =>
    unwrap(api.GET("/api/conversations/{id}/outline", { params: { path: { id: view.id }, query } }));
  // The last question decides all of those before it, so what is fetched for it stays true.
  const last = view.messages.findLast(({ role }) => role === "user")?.id;
  const cached = { staleTime: Number.POSITIVE_INFINITY, placeholderData: keepPreviousData };

  const markers = useQuery({
    ...cached,
    queryKey: ["outline", view.id, last, "sample"],
    queryFn: () => fetchTurns({ sample: true }),
  });
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    ...cached,
    queryKey: ["outline", view.id, last, "all"],
    queryFn: ({ pageParam }) => fetchTurns({ cursor: pageParam }),
    initialPageParam: 0,
    getNextPageParam: (page) => Number(page.next) || undefined,
    enabled: open,
  });
  const turns = data?.pages.flatMap((page) => page.items) ?? [];

  // biome-ignore lint/correctness/useExhaustiveDependencies: each page that comes asks for the next
  useEffect(() => {
    if (open && hasNextPage && !isFetching && !error) fetchNextPage();
  }, [open, hasNextPage, isFetching, error, fetchNextPage, data]);

  const loading = (isFetching || hasNextPage) && (
    <div className="flex justify-center p-2.5 text-muted">
      <Spinner />
    </div>
  );
  return (
    <Outline
      markers={markers.data?.items ?? []}
      turns={turns}
      depth={depth}
      onJump={(turn) => onJump(turn.depth)}
      onOpenChange={setOpen}
      footer={error ? <ErrorNote error={error} onRetry={refetch} /> : loading}
    />
  );
}
