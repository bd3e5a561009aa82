import {
  FileCode,
  File as FileIcon,
  FileImage,
  FileSpreadsheet,
  FileText,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { addressOf } from "@/api/address";
import type { MessageFile } from "@/api/types";
import { formatBytes } from "@/lib/format";

export const isPicture = ({ mediaType = "" }: MessageFile) => /^image\/(png|jpeg|gif|webp)$/.test(mediaType);
export const fileAddress = (id: string) => addressOf(`/api/files/${encodeURIComponent(id)}`);
export const thumbnailOf = (id: string) => `${fileAddress(id)}/thumbnail`;
export const extensionOf = (name: string) => /\.([a-z0-9]{1,8})$/i.exec(name)?.[1]?.toUpperCase() ?? "";

export const typeAndSize = ({ name, size }: MessageFile) =>
  [extensionOf(name), size && formatBytes(size)].filter(Boolean).join(" · ");

const icons: [RegExp, LucideIcon][] = [
  [/^(PNG|JPE?G|GIF|WEBP)$/, FileImage],
  [/^(XLSX?|[CT]SV)$/, FileSpreadsheet],
  [/^(PDF|DOCX?|PPTX?|EPUB|MD|TXT|HTML?)$/, FileText],
  [/^(JSON|XML|YA?ML|[JT]SX?|PY|GO|RS|SQL|SH)$/, FileCode],
];

export function iconOf(name: string): LucideIcon {
  return icons.find(([pattern]) => pattern.test(extensionOf(name)))?.[1] ?? FileIcon;
}

interface FileLabelProps {
  file: MessageFile;
  /** In place of its type and size. */
  detail?: string;
  /** In place of its icon. */
  children?: ReactNode;
}

/** A file's icon, name, type and size, for a row that lays them out. */
export function FileLabel({ file, detail, children }: FileLabelProps) {
  const { name } = file;
  const Icon = iconOf(name);
  return (
    <>
      {children || <Icon className="mx-1 size-5! text-muted" />}
      <span className="min-w-0 flex-1 text-left">
        <span className="block truncate font-medium">{name}</span>
        <span className="block truncate text-muted text-xs">{detail ?? typeAndSize(file)}</span>
      </span>
    </>
  );
}
