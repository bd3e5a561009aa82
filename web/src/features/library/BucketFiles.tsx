import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { FolderOpen, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { Bucket } from "@/api/types";
import { postFile } from "@/api/upload";
import { fileWords } from "@/i18n/en/files";
import { useThrottled } from "@/lib/useThrottled";
import { Button } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { controlClasses } from "@/ui/Field";
import { FileButton } from "@/ui/FileButton";
import { ErrorNote, Note } from "@/ui/Note";
import { Rows } from "@/ui/Rows";
import { Skeleton } from "@/ui/Skeleton";
import { Uploads } from "../attachments/Uploads";
import { useFileDrop } from "../attachments/useFileDrop";
import { useUploads } from "../attachments/useUploads";
import { FileRow } from "./FileRow";
import { ATTACHMENTS, refreshFiles } from "./queries";

export function BucketFiles({ bucket: { name: bucket, retentionDays } }: { bucket: Bucket }) {
  const { t } = useTranslation(fileWords);
  const [typed, setTyped] = useState("");
  const q = useThrottled(typed.trim(), 200);
  const pages = useInfiniteQuery({
    queryKey: ["files", "list", bucket, q],
    queryFn: ({ pageParam: cursor, signal }) =>
      unwrap(api.GET("/api/files", { params: { query: { bucket, q, cursor } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next || undefined,
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  const files = pages.data?.pages.flatMap(({ items }) => items);
  const ofChats = bucket === ATTACHMENTS;
  const uploads = useUploads();
  const dragging = useFileDrop(ofChats ? undefined : uploads.add);
  const send = async (file: File, signal: AbortSignal, report: (part: number) => void) => {
    const { name, size } = file;
    await unwrap(api.GET("/api/attachments/check", { params: { query: { name, size } }, signal }));
    return postFile(`/api/files?${new URLSearchParams({ bucket, name })}`, file, signal, report);
  };

  return (
    <div className="space-y-3">
      <div className="flex gap-2">
        <input
          type="search"
          aria-label={t("find")}
          placeholder={t("find")}
          maxLength={200}
          className={`${controlClasses} h-9`}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {!ofChats && (
          <FileButton variant="primary" multiple onFile={(file) => uploads.add([file])}>
            {t("upload")}
          </FileButton>
        )}
      </div>
      <p className="text-muted text-xs empty:hidden">
        {retentionDays > 0 ? t("kept.days", { count: retentionDays }) : ofChats && t("kept.attachments")}
      </p>
      {dragging && <Note>{t("dropHere")}</Note>}
      <ul className="flex flex-wrap gap-2 empty:hidden">
        <Uploads queue={uploads} send={send} onStored={refreshFiles} />
      </ul>
      <ErrorNote error={pages.error} onRetry={pages.refetch} />
      {pages.isPending && <Skeleton />}
      {files?.length === 0 && q && <Empty icon={SearchX} title={t("noMatch")} text={t("noMatchText")} />}
      {files?.length === 0 && !q && (
        <Empty icon={FolderOpen} title={t("empty")} text={t(ofChats ? "emptyAttachments" : "emptyText")} />
      )}
      {files?.[0] && (
        <Rows>
          {files.map((file) => (
            <FileRow key={ofChats ? file.id : file.name} file={file} />
          ))}
        </Rows>
      )}
      {pages.hasNextPage && (
        <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("preview.more")}
        </Button>
      )}
    </div>
  );
}
