import { useInfiniteQuery } from "@tanstack/react-query";
import { Link2Off } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList, type VListHandle } from "virtua";
import { Link } from "wouter";
import { api, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import type { SharedMessage } from "@/api/types";
import { formatDate } from "@/lib/format";
import { useTitle } from "@/lib/useTitle";
import { Empty } from "@/ui/Empty";
import { Logo } from "@/ui/Logo";
import { ErrorNote } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { SignInPage } from "../auth/SignInPage";
import { Outline } from "../outline/Outline";
import { SharedMessageView } from "./SharedMessageView";

const MARKERS = 6;

/** A shared conversation, for a reader who may not be signed in. */
export default function SharePage({ id, readerId }: { id: string; readerId?: string }) {
  const { t } = useTranslation();
  const { data, error, refetch, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: ["share", id, readerId],
    queryFn: ({ pageParam }) =>
      unwrap(api.GET("/api/public/shares/{id}", { params: { path: { id }, query: { cursor: pageParam } } })),
    initialPageParam: 0,
    getNextPageParam: (page) => (page.next ? Number(page.next) : undefined),
    staleTime: Number.POSITIVE_INFINITY,
  });
  // The first page is shown at once. The outline needs the rest.
  const loaded = data?.pages.length;
  useEffect(() => {
    if (loaded && hasNextPage && !isFetching && !error) fetchNextPage();
  }, [loaded, hasNextPage, isFetching, error, fetchNextPage]);
  const messages = useMemo(() => data?.pages.flatMap((page) => page.items) ?? [], [data]);
  const share = data?.pages[0];
  useTitle(share?.title);

  if (hasStatus(error, 401)) return <SignInPage />;
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-13 shrink-0 items-center gap-3 border-b px-4">
        <Link to="/" aria-label="Parley" className="shrink-0 rounded-small">
          <Logo size={20} />
        </Link>
        <h1 className="truncate font-medium">{share?.title ?? "Parley"}</h1>
        {share && (
          <p className="ml-auto hidden shrink-0 text-muted text-xs sm:block">
            {t("share.sharedOn", { date: formatDate(share.createdAt) })}
          </p>
        )}
      </header>
      <main className="relative flex min-h-0 flex-1 flex-col">
        {hasStatus(error, 404) ? (
          <Empty icon={Link2Off} title={t("share.gone")} text={t("share.goneText")} />
        ) : (
          <>
            <div className="column pt-4 empty:hidden">
              {!share && !error && <Skeleton />}
              <ErrorNote error={error} onRetry={refetch} />
            </div>
            {share && <Transcript id={id} messages={messages} />}
          </>
        )}
      </main>
    </div>
  );
}

function Transcript({ id, messages }: { id: string; messages: SharedMessage[] }) {
  const { t } = useTranslation();
  const list = useRef<VListHandle>(null);
  const [depth, setDepth] = useState(1);
  const { turns, markers } = useMemo(() => {
    const turns = messages.flatMap(({ role, text, files }, index) =>
      role === "user"
        ? {
            messageId: String(index),
            depth: index + 1,
            label: text.slice(0, 120) || (files?.join(", ") ?? ""),
          }
        : [],
    );
    const places = Array.from({ length: MARKERS }, (_, i) =>
      Math.round((i * (turns.length - 1)) / (MARKERS - 1)),
    );
    return { turns, markers: [...new Set(places)].flatMap((place) => turns[place] ?? []) };
  }, [messages]);

  return (
    <>
      <VList
        ref={list}
        data={messages}
        role="region"
        aria-label={t("chat.messages")}
        tabIndex={0}
        className="-outline-offset-2"
        onScroll={(offset) => setDepth((list.current?.findItemIndex(offset + 40) ?? 0) + 1)}
      >
        {(message, index) => (
          <div key={index} className={index === 0 ? "column pt-6" : "column"}>
            <SharedMessageView message={message} shareId={id} />
          </div>
        )}
      </VList>
      <Outline
        markers={markers}
        turns={turns}
        depth={depth}
        onJump={(turn) => list.current?.scrollToIndex(turn.depth - 1)}
      />
    </>
  );
}
