import { useInfiniteQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { MessageFile } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { Button, DownloadButton, IconButton } from "@/ui/Button";
import { Modal } from "@/ui/Dialog";
import { ErrorNote } from "@/ui/Note";
import { Segments } from "@/ui/Segments";
import { Skeleton } from "@/ui/Skeleton";
import { Markdown } from "../text/Markdown";
import { extensionOf, FileLabel, fileAddress, isPicture } from "./FileLabel";

const FORMATTED = /^(PDF|DOCX|XLSX|PPTX|EPUB|HTML?|MD|MARKDOWN|[CT]SV)$/;

/** Shows a picture or a PDF as it is, and any other file as an agent reads it. */
export default function FilePreview({
  file,
  onClose,
}: {
  file: MessageFile & { id: string };
  onClose: () => void;
}) {
  const { t } = useTranslation(fileWords);
  // Phones have no viewer that works inside a page.
  const viewable = extensionOf(file.name) === "PDF" && navigator.pdfViewerEnabled;
  const [original, setOriginal] = useState(viewable);
  const [broken, setBroken] = useState(false);
  const address = fileAddress(file.id);
  return (
    <Modal
      title={file.name}
      onClose={onClose}
      className="inset-3 mx-auto flex max-w-5xl flex-col overflow-hidden rounded-card border bg-page sm:inset-8"
    >
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b py-2 pr-2 pl-3">
        <FileLabel file={file} />
        {viewable && (
          <div className="w-44 [&_legend]:sr-only">
            <Segments
              label={t("preview.view")}
              options={[
                { value: true, label: t("preview.original") },
                { value: false, label: t("preview.text") },
              ]}
              value={original}
              onChange={setOriginal}
            />
          </div>
        )}
        <DownloadButton href={address}>{t("download")}</DownloadButton>
        <IconButton icon={X} label={t("common.close")} onClick={onClose} />
      </div>
      {isPicture(file) && !broken ? (
        <img
          src={address}
          alt={file.name}
          className="min-h-0 flex-1 object-scale-down p-3"
          onError={() => setBroken(true)}
        />
      ) : original ? (
        <iframe title={file.name} src={`${address}?inline=true`} className="flex-1" />
      ) : (
        <Contents id={file.id} formatted={FORMATTED.test(extensionOf(file.name))} />
      )}
    </Modal>
  );
}

function Contents({ id, formatted }: { id: string; formatted: boolean }) {
  const { t } = useTranslation(fileWords);
  const pages = useInfiniteQuery({
    queryKey: ["file text", id],
    queryFn: ({ pageParam: offset, signal }) =>
      unwrap(api.GET("/api/files/{id}/text", { params: { path: { id }, query: { offset } }, signal })),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
      tabIndex={0}
      aria-label={t("preview.text")}
      className="-outline-offset-2 min-h-0 flex-1 space-y-4 overflow-y-auto p-4 sm:p-6"
    >
      {pages.isPending && <Skeleton />}
      {pages.data?.pages.map(({ text, next }) =>
        formatted ? (
          <Markdown key={next ?? 0} text={text} streaming={false} className="text-body" />
        ) : (
          <pre key={next ?? 0} dir="auto" className="wrap-anywhere whitespace-pre-wrap font-mono text-code">
            {text}
          </pre>
        ),
      )}
      <ErrorNote error={pages.error} />
      {pages.hasNextPage && (
        <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("preview.more")}
        </Button>
      )}
    </section>
  );
}
