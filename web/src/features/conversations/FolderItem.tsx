import { Folder as FolderIcon, FolderOpen, Pencil, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Folder } from "@/api/types";
import { cx } from "@/lib/cx";
import { useStored } from "@/lib/useStored";
import { MenuItem } from "@/ui/Menu";
import { navItemClasses } from "@/ui/NavLink";
import type { Look } from "./ConversationItem";
import { openDialog } from "./dialogs";
import { useDropTarget } from "./drag";
import { Entries, More } from "./Entries";
import { ExportMenu } from "./ExportMenu";
import { useSection } from "./list";
import { menuRoomClasses, openOnRightClick, RowMenu } from "./RowMenu";

interface FolderProps {
  folder: Folder;
  agentId?: string;
  look: Look;
}

export function FolderItem(props: FolderProps) {
  const { t } = useTranslation();
  const { folder } = props;
  const [open, setOpen] = useStored(`folder.${folder.id}`);
  const Icon = open ? FolderOpen : FolderIcon;
  return (
    <li {...useDropTarget({ folderId: folder.id })}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the same menu has its own button */}
      <div className="group relative" onContextMenu={openOnRightClick}>
        <button
          type="button"
          aria-expanded={Boolean(open)}
          className={cx(navItemClasses, menuRoomClasses)}
          onClick={() => setOpen(open ? "" : "open")}
        >
          <Icon className="text-muted" />
          <span className="truncate">{folder.name}</span>
        </button>
        <RowMenu label={t("folders.actions", { name: folder.name })}>
          <MenuItem icon={Pencil} onSelect={() => openDialog({ kind: "renameFolder", folder })}>
            {t("chats.rename")}
          </MenuItem>
          <ExportMenu folderId={folder.id} />
          <MenuItem icon={Trash2} onSelect={() => openDialog({ kind: "deleteFolder", folder })}>
            {t("common.delete")}
          </MenuItem>
        </RowMenu>
      </div>
      {open && <Contents {...props} />}
    </li>
  );
}

function Contents({ folder, agentId, look }: FolderProps) {
  const { t } = useTranslation();
  const { conversations, pages } = useSection({ folderId: folder.id, agentId });
  return (
    <div className="ml-4.5 border-l pl-1.5">
      <Entries label={folder.name} conversations={conversations ?? []} look={look} />
      {conversations?.length === 0 && (
        <p className="px-2.5 py-1.5 text-muted">{t(agentId ? "chats.noneOfAgent" : "folders.empty")}</p>
      )}
      <More pages={pages} />
    </div>
  );
}
