import { File as FileIcon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import type { MessageFile } from "@/api/types";
import { formatBytes } from "@/lib/format";

const SHOWN_INLINE = /^image\/(png|jpeg|gif|webp)$/;
const chipClasses = "flex w-fit max-w-full items-center gap-2.5 rounded-card border px-3 py-2";

/** A file in a message: a picture, a link, or only a name if that is all that an import brought. */
export function FileView({ file: { id, name, mediaType = "", size } }: { file: MessageFile }) {
  const { t } = useTranslation();
  const [broken, setBroken] = useState(false);
  const chip = (
    <>
      <FileIcon className="text-muted" />
      <span className="min-w-0">
        <span className="block truncate font-medium">{name}</span>
        <span className="block text-muted text-xs">
          {id ? size && formatBytes(size) : t("conversation.nameOnly")}
        </span>
      </span>
    </>
  );
  if (!id) return <p className={`${chipClasses} border-dashed`}>{chip}</p>;

  const address = addressOf(`/api/files/${encodeURIComponent(id)}`);
  const picture = SHOWN_INLINE.test(mediaType) && !broken;
  return (
    <a
      href={address}
      target="_blank"
      rel="noopener"
      className={picture ? "block w-fit rounded-card" : `${chipClasses} hover:bg-tint`}
    >
      {picture ? (
        <img
          src={address}
          alt={name}
          className="max-h-72 rounded-card border"
          onError={() => setBroken(true)}
        />
      ) : (
        chip
      )}
    </a>
  );
}
