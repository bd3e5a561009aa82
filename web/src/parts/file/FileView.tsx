import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { MessageFile } from "@/api/types";
import { onDemand } from "@/lib/onDemand";
import { FileLabel, fileAddress, isPicture, thumbnailOf, typeAndSize } from "./FileLabel";

const FilePreview = onDemand(() => import("./FilePreview"));

const chipClasses = "flex w-fit max-w-full items-center gap-2 rounded-card border py-2 pr-3.5 pl-2";

interface FileViewProps {
  file: MessageFile;
  /** Where a share has it. It then opens as a link. */
  address?: string;
}

/** A file in a message: a picture, a chip, or only a name if that is all that an import brought. */
export default function FileView({ file, address }: FileViewProps) {
  const { t } = useTranslation();
  const [failures, setFailures] = useState(0);
  const [open, setOpen] = useState(false);
  const { id, name } = file;
  // Browsers draw some faulty pictures of which the server can make no thumbnail.
  const sources = address ? [address] : id ? [thumbnailOf(id), fileAddress(id)] : [];
  if (sources.length === 0) {
    return (
      <p className={`${chipClasses} border-dashed`}>
        <FileLabel file={file} detail={t("conversation.nameOnly")} />
      </p>
    );
  }

  const picture = isPicture(file) && failures < sources.length;
  const look = {
    className: picture ? "block w-fit max-w-full rounded-card" : `${chipClasses} hover:bg-tint`,
    children: picture ? (
      <>
        <img
          src={sources[failures]}
          alt={name}
          className="max-h-56 rounded-card border"
          onError={() => setFailures(failures + 1)}
        />
        {/* As wide as the picture, whatever it says. */}
        <span className="mt-1 block w-0 min-w-[max(100%,8rem)] truncate px-1 text-left text-muted text-xs">{`${name} · ${typeAndSize(file)}`}</span>
      </>
    ) : (
      <FileLabel file={file} />
    ),
  };
  if (!id) return <a href={address} target="_blank" rel="noopener" {...look} />;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)} {...look} />
      {open && <FilePreview file={{ ...file, id }} onClose={() => setOpen(false)} />}
    </>
  );
}
