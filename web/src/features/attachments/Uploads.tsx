import { RefreshCw, X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError, hasStatus } from "@/api/error";
import type { StoredFile } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { formatBytes } from "@/lib/format";
import { IconButton } from "@/ui/Button";
import type { Upload, UploadQueue } from "./useUploads";

interface UploadsProps {
  queue: UploadQueue;
  send: (file: File, signal: AbortSignal, report: (part: number) => void) => Promise<StoredFile>;
  onStored: (file: StoredFile) => void;
}

/** Sends a queue's files in order, and shows each as an item of the list around it. */
export function Uploads(props: UploadsProps) {
  const current = props.queue.list.find(({ error }) => !error);
  return props.queue.list.map((upload) => (
    <Item key={upload.key} upload={upload} active={upload === current} {...props} />
  ));
}

function Item({
  upload: { key, file, error },
  active,
  queue,
  send,
  onStored,
}: UploadsProps & { upload: Upload; active: boolean }) {
  const { t } = useTranslation(fileWords);
  const [part, setPart] = useState(0);
  const start = useEffectEvent((signal: AbortSignal) =>
    send(file, signal, setPart).then(
      (stored) => {
        onStored(stored);
        queue.drop(key);
      },
      (cause: Error) => signal.aborted || queue.fail(key, cause),
    ),
  );
  useEffect(() => {
    if (!active) return;
    const request = new AbortController();
    start(request.signal);
    return () => request.abort();
  }, [active]);

  const { name } = file;
  return (
    <li
      className={`flex max-w-full items-center gap-1 rounded-card border py-1.5 pr-1 pl-3 ${error ? "border-failed/40" : "w-56"}`}
    >
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        {error ? (
          <p role="alert" className="wrap-anywhere text-failed text-xs">
            {describeError(error)}
          </p>
        ) : (
          <div className="flex items-center gap-2 text-muted text-xs">
            <progress
              aria-label={t("uploading", { name })}
              value={part}
              className="h-1.5 min-w-0 flex-1 accent-accent"
            />
            {formatBytes(file.size)}
          </div>
        )}
      </div>
      {error && !hasStatus(error, 413) && !hasStatus(error, 422) && (
        <IconButton icon={RefreshCw} label={t("common.tryAgain")} onClick={() => queue.fail(key)} />
      )}
      <IconButton icon={X} label={t(error ? "remove" : "cancel", { name })} onClick={() => queue.drop(key)} />
    </li>
  );
}
