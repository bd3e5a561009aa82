import { useQuery } from "@tanstack/react-query";
import {
  Eraser,
  Folder,
  FolderInput,
  FolderOutput,
  FolderPlus,
  Info,
  Pin,
  PinOff,
  Share2,
  Trash2,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "@/api/types";
import { MenuItem } from "@/ui/Menu";
import { MenuSeparator, SubMenu } from "@/ui/SubMenu";
import { toastError } from "@/ui/Toasts";
import { type Update, update, useTrash } from "./actions";
import { openDialog } from "./dialogs";
import { ExportMenu } from "./ExportMenu";
import { foldersQuery } from "./list";

/** The items that a chat has in both its menus: the sidebar's and its own page's. */
export function ChatActions({
  conversation,
  onDeleted,
}: {
  conversation: Conversation;
  onDeleted?: () => void;
}) {
  const { t } = useTranslation();
  const { id, pinned, folderId, temporary, messageCount } = conversation;
  const folders = useQuery(foldersQuery).data?.filter((folder) => folder.id !== folderId);
  const trash = useTrash(conversation);
  const change = (body: Update) => () => update(id, body).catch(toastError);
  const open = (kind: "share" | "info" | "clear" | "newFolder") => () => openDialog({ kind, conversation });

  return (
    <>
      {!temporary && (
        <>
          <MenuItem icon={pinned ? PinOff : Pin} onSelect={change({ pinned: !pinned })}>
            {t(pinned ? "chats.unpin" : "chats.pin")}
          </MenuItem>
          <SubMenu icon={FolderInput} label={t("chats.moveTo")}>
            {folders?.map((folder) => (
              <MenuItem key={folder.id} icon={Folder} onSelect={change({ folderId: folder.id })}>
                <span className="truncate">{folder.name}</span>
              </MenuItem>
            ))}
            <MenuItem icon={FolderPlus} onSelect={open("newFolder")}>
              {t("folders.new")}
            </MenuItem>
            {folderId && (
              <MenuItem icon={FolderOutput} onSelect={change({ folderId: "" })}>
                {t("chats.backToList")}
              </MenuItem>
            )}
          </SubMenu>
          <MenuItem icon={Share2} onSelect={open("share")}>
            {t("share.title")}
          </MenuItem>
        </>
      )}
      <ExportMenu conversationId={id} />
      <MenuItem icon={Info} onSelect={open("info")}>
        {t("chats.info")}
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Eraser} disabled={messageCount === 0} onSelect={open("clear")}>
        {t("chats.clear")}
      </MenuItem>
      <MenuItem
        icon={Trash2}
        onSelect={() => {
          trash();
          onDeleted?.();
        }}
      >
        {t("common.delete")}
      </MenuItem>
    </>
  );
}
