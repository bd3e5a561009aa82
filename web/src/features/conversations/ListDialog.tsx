import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { Conversation, Folder } from "@/api/types";
import { onDemand } from "@/lib/onDemand";
import { useFields } from "@/lib/useFields";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { update } from "./actions";
import type { Request } from "./dialogs";
import { InfoDialog } from "./InfoDialog";
import { refreshList } from "./list";

const ShareDialog = onDemand(() => import("../share/ShareDialog"));

export default function ListDialog({ request, onClose }: { request: Request; onClose: () => void }) {
  const { t } = useTranslation();
  switch (request.kind) {
    case "share":
      return <ShareDialog id={request.conversation.id} onClose={onClose} />;
    case "info":
      return <InfoDialog conversation={request.conversation} onClose={onClose} />;
    case "clear":
      return (
        <ConfirmDialog
          title={t("chats.clear")}
          verb={t("chats.clear")}
          consequence={t("chats.clearText")}
          action={() => unwrap(api.DELETE("/api/conversations/{id}/messages", byId(request.conversation.id)))}
          onClose={onClose}
        />
      );
    case "newFolder":
      return <FolderDialog moving={request.conversation} onClose={onClose} />;
    case "renameFolder":
      return <FolderDialog folder={request.folder} onClose={onClose} />;
    case "deleteFolder":
      return (
        <ConfirmDialog
          title={t("common.actOn", { verb: t("common.delete"), name: request.folder.name })}
          verb={t("common.delete")}
          consequence={t("folders.deleteText")}
          action={() => unwrap(api.DELETE("/api/folders/{id}", byId(request.folder.id))).then(refreshList)}
          onClose={onClose}
        />
      );
  }
}

interface FolderDialogProps {
  /** The folder to rename. Without one, it makes a new folder. */
  folder?: Folder;
  /** A chat to put in it. */
  moving?: Conversation;
  onClose: () => void;
}

function FolderDialog({ folder, moving, onClose }: FolderDialogProps) {
  const { t } = useTranslation();
  const { values: body, bind } = useFields({ name: folder?.name ?? "" });
  const save = async () => {
    const { id } = await unwrap(
      folder
        ? api.PATCH("/api/folders/{id}", { ...byId(folder.id), body })
        : api.POST("/api/folders", { body }),
    );
    if (moving) await update(moving.id, { folderId: id });
    await refreshList();
  };
  return (
    <FormDialog title={t(folder ? "folders.rename" : "folders.new")} save={save} onClose={onClose}>
      <TextField label={t("common.name")} required maxLength={100} autoFocus {...bind("name")} />
    </FormDialog>
  );
}
