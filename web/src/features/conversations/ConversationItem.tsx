import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CirclePause, Hand, LoaderCircle, Pencil } from "lucide-react";
import { memo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "@/api/types";
import { cx } from "@/lib/cx";
import { formatMoment } from "@/lib/moment";
import { MenuItem } from "@/ui/Menu";
import { NavLink } from "@/ui/NavLink";
import { toastError } from "@/ui/Toasts";
import { update } from "./actions";
import { ChatActions } from "./ChatActions";
import { draggable } from "./drag";
import { menuRoomClasses, openOnRightClick, RowMenu } from "./RowMenu";
import { TitleInput } from "./TitleInput";
import { useAgentName } from "./useAgentName";
import { useFocusKeeper } from "./useFocusKeeper";

/** How the list is shown, which every entry needs to know. */
export interface Look {
  detailed: boolean;
  /** Called when the user is done with the list, so that a sheet can close. */
  onLeave?: () => void;
}

export const ConversationItem = memo(function ConversationItem({
  conversation,
  detailed,
  onLeave,
}: Look & { conversation: Conversation }) {
  const { t } = useTranslation();
  const { id, preview, messageCount, updatedAt } = conversation;
  const [renaming, setRenaming] = useState(false);
  const wantsRename = useRef(false);
  const more = useRef<HTMLButtonElement>(null);
  const rename = useMutation({ mutationFn: (title: string) => update(id, { title }), onError: toastError });
  const title = rename.isPending ? rename.variables : conversation.title;
  const facts = [
    useAgentName(conversation.agentId),
    formatMoment(new Date(updatedAt)),
    t("chats.messageCount", { count: messageCount }),
  ].join(" · ");

  const row = useFocusKeeper(id);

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

  return (
    <li ref={row} className="group relative" onContextMenu={openOnRightClick} {...draggable(id)}>
      <NavLink
        to={`/c/${id}`}
        title={[title, preview, facts].filter(Boolean).join("\n")}
        onClick={onLeave}
        className={detailed ? "h-auto! flex-wrap gap-y-0! py-1.75" : menuRoomClasses}
      >
        <span className={cx("flex min-w-0 flex-1 items-center gap-2", detailed && "pr-6")}>
          <span className="flex-1 truncate">{title}</span>
          {conversation.naming && <span className="text-muted text-xs">{t("chats.naming")}</span>}
          <StatusIcon status={conversation.status} />
        </span>
        {detailed && (
          <span className="w-full text-muted text-xs/5 *:block *:truncate">
            <span>{preview}</span>
            <span>{facts}</span>
          </span>
        )}
      </NavLink>
      <RowMenu label={t("chats.actions", { title })} button={more} onCloseAutoFocus={afterMenu}>
        <MenuItem icon={Pencil} onSelect={() => (wantsRename.current = true)}>
          {t("chats.rename")}
        </MenuItem>
        {/* A sheet would cover the offer to undo. */}
        <ChatActions conversation={conversation} onDeleted={onLeave} />
      </RowMenu>
      {renaming && <TitleInput title={title} onDone={finishRenaming} returnTo={more} />}
    </li>
  );
});

const icons = {
  running: { icon: LoaderCircle, colour: "animate-spin text-muted" },
  waiting: { icon: Hand, colour: "text-waiting" },
  failed: { icon: CircleAlert, colour: "text-failed" },
  interrupted: { icon: CirclePause, colour: "text-muted" },
};

function StatusIcon({ status }: { status: Conversation["status"] }) {
  const { t } = useTranslation();
  if (status === "idle") return null;
  const { icon: Icon, colour } = icons[status];
  return <Icon role="img" aria-label={t(`chats.status.${status}`)} className={cx("size-3.5!", colour)} />;
}
