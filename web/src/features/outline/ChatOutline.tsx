import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "@/api/client";
import type { View } from "@/api/types";
import { ErrorNote } from "@/ui/Note";
import { Spinner } from "@/ui/Spinner";
import { Outline } from "./Outline";
import { useTurns } from "./useTurns";

interface ChatOutlineProps {
  view: View;
  depth: number;
  onJump: (depth: number) => void;
}

/** The outline of a stored chat. Its list is fetched only when it is opened. */
export default function ChatOutline({ view, depth, onJump }: ChatOutlineProps) {
  const [open, setOpen] = useState(false);
  // The last question decides all of those before it, so what is fetched for it stays true.
  const last = view.messages.findLast(({ role }) => role === "user")?.id;
  const markers = useQuery({
    queryKey: ["outline", view.id, last, "sample"],
    queryFn: () =>
      unwrap(
        api.GET("/api/conversations/{id}/outline", {
          params: { path: { id: view.id }, query: { sample: true } },
        }),
      ),
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
  });
  const { turns, loading, error, refetch } = useTurns(view.id, last, open);

  const spinner = loading && (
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
      footer={error ? <ErrorNote error={error} onRetry={refetch} /> : spinner}
    />
  );
}
