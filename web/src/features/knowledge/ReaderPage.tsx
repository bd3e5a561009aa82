import { useInfiniteQuery } from "@tanstack/react-query";
import { FileLock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { addressOf } from "@/api/address";
import { api, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import type { KnowledgeDocument } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { webAddress } from "@/parts/sources/sources";
import { Markdown } from "@/parts/text/Markdown";
import { Button, DownloadButton } from "@/ui/Button";
import { ErrorNote, Note } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { DeadEnd } from "../shell/DeadEnd";
import { DocumentPage } from "../shell/Page";
import { POLL_MS } from "./queries";

const reveal = (box: HTMLElement | null) => box?.scrollIntoView({ block: "center" });

/** A document's text, as agents read it, with the passage that the address names marked. */
export default function ReaderPage({ id }: { id: string }) {
  const { t } = useTranslation(knowledgeWords);
  const named = Number(useSearchParams()[0].get("passage"));
  const passage = Number.isSafeInteger(named) && named > 0 ? named : 0;
  const pages = useInfiniteQuery({
    queryKey: ["document", id, passage],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/api/documents/{id}", { params: { path: { id }, query: { passage, cursor } } })),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => Number(next) || undefined,
    getPreviousPageParam: ({ previous }) => Number(previous) || undefined,
    gcTime: 0, // each visit checks the reader's rights
    refetchInterval: ({ state }) => (state.data?.pages[0]?.status === "queued" ? POLL_MS : false),
  });
  if (hasStatus(pages.error, 404)) {
    return <DeadEnd icon={FileLock} title={t("document.gone")} text={t("document.goneText")} />;
  }
  const document = pages.data?.pages[0];
  // The stretch at the top may overlap the one after it.
  const passages = new Map(
    pages.data?.pages.flatMap(({ items }) => items).map((each) => [each.id, each.text]),
  );
  const lead = document && (
    <Link
      to={`/knowledge/${document.collectionId}`}
      className="truncate rounded-small text-muted hover:text-ink"
    >
      {document.collection}
    </Link>
  );
  return (
    <DocumentPage
      title={document?.title ?? ""}
      lead={lead}
      action={document && <Original document={document} />}
    >
      {pages.isPending && <Skeleton />}
      {document && document.path !== document.title && (
        <p className="wrap-anywhere -mt-4 text-muted text-xs">{document.path}</p>
      )}
      {document?.status === "queued" && <Note>{t("document.queuedText")}</Note>}
      {document?.problem && (
        <Note tone={document.status === "failed" ? "failed" : "waiting"}>{document.problem}</Note>
      )}
      {document && passage > 0 && !passages.has(passage) && <Note>{t("document.changed")}</Note>}
      {pages.hasPreviousPage && (
        <Button
          className="w-full"
          busy={pages.isFetchingPreviousPage}
          onClick={() => pages.fetchPreviousPage()}
        >
          {t("document.earlier")}
        </Button>
      )}
      {[...passages].map(([key, text]) => {
        const body = <Markdown key={key} text={text} streaming={false} className="text-body" />;
        if (key !== passage) return body;
        return (
          <section
            key={key}
            ref={reveal}
            aria-label={t("document.cited")}
            className="-mx-3 rounded-card border border-accent bg-accent-soft/40 px-3 py-2.5"
          >
            {body}
          </section>
        );
      })}
      <ErrorNote error={pages.error} onRetry={pages.refetch} />
      {pages.hasNextPage && (
        <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("common.showMore")}
        </Button>
      )}
    </DocumentPage>
  );
}

function Original({ document: { id, path, crawled, size } }: { document: KnowledgeDocument }) {
  const { t } = useTranslation(knowledgeWords);
  if (crawled) {
    return (
      <a
        href={webAddress(path)}
        target="_blank"
        rel="noopener noreferrer"
        className="shrink-0 text-accent hover:underline"
      >
        {t("document.original")}
      </a>
    );
  }
  const href = addressOf(`/api/documents/${id}/original`);
  return size > 0 && <DownloadButton href={href}>{t("document.download")}</DownloadButton>;
}
