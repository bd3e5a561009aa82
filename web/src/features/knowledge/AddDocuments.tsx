import { Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { Collection } from "@/api/types";
import { postFile } from "@/api/upload";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { Button } from "@/ui/Button";
import { FileButton } from "@/ui/FileButton";
import { Note } from "@/ui/Note";
import { Uploads } from "../attachments/Uploads";
import { useFileDrop } from "../attachments/useFileDrop";
import { useUploads } from "../attachments/useUploads";
import { refreshKnowledge } from "./queries";
import { SiteDialog } from "./SiteDialog";

/** An editor's ways to add to a collection, in a row after `children`. */
export function AddDocuments({ collection, children }: { collection: Collection; children: ReactNode }) {
  const { t } = useTranslation(knowledgeWords);
  const { id, editable } = collection;
  const [addingSite, setAddingSite] = useState(false);
  const uploads = useUploads();
  const dragging = useFileDrop(editable ? uploads.add : undefined);
  const send = async (file: File, signal: AbortSignal, report: (part: number) => void) => {
    const { name, size } = file;
    await unwrap(api.GET("/api/attachments/check", { params: { query: { name, size } }, signal }));
    return postFile(
      `/api/collections/${id}/documents?${new URLSearchParams({ name })}`,
      file,
      signal,
      report,
    );
  };
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        {children}
        {editable && (
          <>
            <Button icon={Globe} onClick={() => setAddingSite(true)}>
              {t("site.add")}
            </Button>
            <FileButton variant="primary" multiple onFile={(file) => uploads.add([file])}>
              {t("document.upload")}
            </FileButton>
          </>
        )}
      </div>
      {dragging && <Note>{t("document.drop")}</Note>}
      <ul className="flex flex-wrap gap-2 empty:hidden">
        <Uploads queue={uploads} send={send} onStored={refreshKnowledge} />
      </ul>
      {addingSite && <SiteDialog collectionId={id} onClose={() => setAddingSite(false)} />}
    </div>
  );
}
