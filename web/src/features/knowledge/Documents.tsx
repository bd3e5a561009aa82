import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { FilePlus2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { Collection, KnowledgeDocument } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { formatBytes } from "@/lib/format";
import { iconAt } from "@/parts/sources/sources";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Empty } from "@/ui/Empty";
import { ErrorNote } from "@/ui/Note";
import { RemoveButton } from "@/ui/RemoveButton";
import { Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { Skeleton } from "@/ui/Skeleton";
import { refreshKnowledge } from "./queries";

/** A collection's documents. They are read again whenever the collection was, which is `asOf`. */
export function Documents({ collection, asOf }: { collection: Collection; asOf: number }) {
  const { t } = useTranslation(knowledgeWords);
  const { id, editable, failed } = collection;
  const [troubled, setTroubled] = useState(false);
  const pages = useInfiniteQuery({
    queryKey: ["documents", id, troubled],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(
        api.GET("/api/collections/{id}/documents", { params: { path: { id }, query: { cursor, troubled } } }),
      ),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next || undefined,
    placeholderData: keepPreviousData,
  });
  const { refetch } = pages;
  useEffect(() => {
    if (asOf) refetch();
  }, [asOf, refetch]);

  if (collection.documents === 0) {
    const text = t(editable ? "document.emptyText" : "document.emptyShared");
    return <Empty icon={FilePlus2} title={t("document.empty")} text={text} />;
  }
  const documents = pages.data?.pages.flatMap(({ items }) => items);
  const filter = (failed > 0 || troubled) && (
    <Checkbox label={t("document.troubled")} checked={troubled} onChange={setTroubled} />
  );
  return (
    <Section title={t("document.label")} text={editable ? t("collection.use") : undefined}>
      {filter}
      <ErrorNote error={pages.error} onRetry={refetch} />
      {pages.isPending && <Skeleton />}
      {troubled && documents?.length === 0 && <p className="text-muted">{t("document.noProblems")}</p>}
      {documents?.[0] && (
        <Rows>
          {documents.map((document) => (
            <DocumentRow key={document.id} document={document} editable={editable} />
          ))}
        </Rows>
      )}
      {pages.hasNextPage && (
        <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("common.showMore")}
        </Button>
      )}
    </Section>
  );
}

function DocumentRow({ document, editable }: { document: KnowledgeDocument; editable: boolean }) {
  const { t } = useTranslation(knowledgeWords);
  const { id, path, title, crawled, size, status, problem, passages } = document;
  const Icon = iconAt(path);
  const facts = [
    path !== title && path,
    !crawled && size > 0 && formatBytes(size),
    status === "ready" && t("index.passages", { count: passages }),
  ];
  const remove = () => unwrap(api.DELETE("/api/documents/{id}", byId(id))).then(refreshKnowledge);
  return (
    <li className="flex items-center gap-2 py-1.5 pr-2.5 pl-2">
      <Link
        to={`/documents/${id}`}
        className="flex min-w-0 flex-1 items-center gap-3 rounded-control py-1 pl-2"
      >
        <Icon className="size-5! text-muted" />
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{title}</span>
          <span className="block truncate text-muted text-xs">{facts.filter(Boolean).join(" · ")}</span>
          {problem && (
            <span className={`block text-xs ${status === "failed" ? "text-failed" : "text-waiting"}`}>
              {problem}
            </span>
          )}
        </span>
      </Link>
      {status === "queued" && <Badge>{t("document.queued")}</Badge>}
      {status === "failed" && <Badge tone="failed">{t("document.failed")}</Badge>}
      {/* A page would be back with its site's next crawl. */}
      {editable && !crawled && (
        <RemoveButton name={title} consequence={t("document.deleteText")} action={remove} />
      )}
    </li>
  );
}
