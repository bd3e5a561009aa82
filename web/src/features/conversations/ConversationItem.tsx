import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { memo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "@/api/types";
import { IconButton } from "@/ui/Button";
import { Menu, MenuItem } from "@/ui/Menu";
import { NavLink } from "@/ui/NavLink";
import { useRename, useTrash } from "./actions";
import { TitleInput } from "./TitleInput";

interface Props {
  conversation: Conversation;
  onLeave?: () => void;
}

export const ConversationItem = memo(function ConversationItem({ conversation, onLeave }: Props) {
  const { t } = useTranslation();
  const [renaming, setRenaming] = useState(false);
  const wantsRename = useRef(false);
  const more = useRef<HTMLButtonElement>(null);
  const rename = useRename(conversation.id);
  const trash = useTrash(conversation.id);
  const title = rename.isPending ? rename.variables : conversation.title;

  // The input may take the focus only after the menu has let go of it.
  const afterMenu = (event: Event) => {
    if (!wantsRename.current) return;
    wantsRename.current = false;
    event.preventDefault();
    setRenaming(true);
  };
  const finishRenaming = (next: string) => {
    setRenaming(false);
    if (next && next !== title) rename.mutate(next);
  };
  const remove = () => {
    trash();
    // A sheet would cover the offer to undo.
    onLeave?.();
  };

  return (
    <li className="group relative">
      <NavLink
        to={`/c/${conversation.id}`}
        onClick={onLeave}
        className="pointer-coarse:pr-9 group-focus-within:pr-9 group-hover:bg-tint group-hover:pr-9 group-has-aria-expanded:pr-9"
      >
        <span className="flex-1 truncate">{title}</span>
        {conversation.naming && <span className="text-muted text-xs">{t("chats.naming")}</span>}
      </NavLink>
      <Menu
        onCloseAutoFocus={afterMenu}
        trigger={
          <IconButton
            ref={more}
            icon={Ellipsis}
            label={t("chats.actions", { title })}
            className="on-demand absolute inset-y-0 right-0.5 my-auto -outline-offset-2"
          />
        }
      >
        <MenuItem icon={Pencil} onSelect={() => (wantsRename.current = true)}>
          {t("chats.rename")}
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={remove}>
          {t("common.delete")}
        </MenuItem>
      </Menu>
      {renaming && <TitleInput title={title} onDone={finishRenaming} returnTo={more} />}
    </li>
  );
});
