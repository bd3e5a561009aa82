import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, itemsOf, unwrap } from "@/api/client";
import type { StoredFile } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { formatBytes, formatDate } from "@/lib/format";
import { onDemand } from "@/lib/onDemand";
import { FileLabel } from "@/parts/file/FileLabel";
import { IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Rows } from "@/ui/Rows";
import { ATTACHMENTS, refreshFiles } from "./queries";

const FilePreview = onDemand(() => import("@/parts/file/FilePreview"));

/** A file with all its versions or, as `one`, a single version. */
export function FileRow({ file, one }: { file: StoredFile; one?: boolean }) {
  const { t } = useTranslation(fileWords);
  const [open, setOpen] = useState<"preview" | "versions">();
  const close = () => setOpen(undefined);
  const { id, name, size, createdAt } = file;
  const versioned = file.bucket !== ATTACHMENTS && (one || file.version > 1);
  const version = t("version", { version: file.version });
  const remove = () =>
    unwrap(api.DELETE("/api/files/{id}", { params: { path: { id }, query: { all: !one } } })).then(
      refreshFiles,
    );
  return (
    <li className="flex items-center gap-1 py-1.5 pr-2.5 pl-2">
      <button
        type="button"
        className="flex min-w-0 flex-1 items-center gap-2 rounded-control py-1 pl-1"
        onClick={() => setOpen("preview")}
      >
        <FileLabel
          file={file}
          detail={[versioned && version, formatBytes(size), formatDate(createdAt)]
            .filter(Boolean)
            .join(" · ")}
        />
      </button>
      {versioned && !one && (
        <IconButton icon={History} label={t("versions", { name })} onClick={() => setOpen("versions")} />
      )}
      <RemoveButton name={one ? version : name} consequence={t("deleteText")} action={remove} />
      {open === "preview" && <FilePreview file={file} onClose={close} />}
      {open === "versions" && (
        <Dialog title={t("versions", { name })} onClose={close}>
          <Versions id={id} />
        </Dialog>
      )}
    </li>
  );
}

function Versions({ id }: { id: string }) {
  const query = useQuery({
    queryKey: ["files", "versions", id],
    queryFn: () => itemsOf(api.GET("/api/files/{id}/versions", byId(id))),
  });
  return (
    <Loaded query={query}>
      {(versions) => (
        <Rows>
          {versions.map((file) => (
            <FileRow key={file.id} file={file} one />
          ))}
        </Rows>
      )}
    </Loaded>
  );
}
