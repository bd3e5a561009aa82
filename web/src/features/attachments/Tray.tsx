import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { postFile } from "@/api/upload";
import { fileWords } from "@/i18n/en/files";
import { FileLabel, isPicture, thumbnailOf } from "@/parts/file/FileLabel";
import { IconButton } from "@/ui/Button";
import type { DraftFile } from "../composer/draft";
import type { ComposerState } from "../composer/useComposer";
import { Uploads } from "./Uploads";

/** The files of the message that is being written. */
export default function Tray({ composer }: { composer: ComposerState }) {
  const { t } = useTranslation(fileWords);
  const { files, agentId, settings } = composer;

  const send = async (file: File, signal: AbortSignal, report: (part: number) => void) => {
    const query = {
      name: file.name,
      size: file.size,
      count: files.length + 1,
      agentId,
      draft: settings.draft ?? false,
    };
    await unwrap(api.GET("/api/attachments/check", { params: { query }, signal }));
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return postFile(`/api/attachments?${search}`, file, signal, report);
  };
  const remove = ({ id, staged }: DraftFile) => {
    composer.update({ files: files.filter((file) => file.id !== id) });
    // Should this fail, it expires. After a send that may have arrived, it must stay.
    if (staged && !composer.attempted) api.DELETE("/api/files/{id}", byId(id)).catch(console.warn);
  };
  return (
    <ul aria-label={t("tray")} className="flex max-h-40 flex-wrap gap-2 overflow-y-auto px-3 pt-3">
      {files.map((file) => (
        <li key={file.id} className="flex max-w-64 items-center gap-2.5 rounded-card border py-1.5 pr-1 pl-2">
          <FileLabel file={file}>
            {isPicture(file) && (
              <img src={thumbnailOf(file.id)} alt="" className="size-9 shrink-0 rounded-small object-cover" />
            )}
          </FileLabel>
          <IconButton icon={X} label={t("remove", { name: file.name })} onClick={() => remove(file)} />
        </li>
      ))}
      <Uploads queue={composer.uploads} send={send} onStored={(file) => composer.attach(file, true)} />
    </ul>
  );
}
