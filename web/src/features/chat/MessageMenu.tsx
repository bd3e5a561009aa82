import { Ellipsis, GitFork, MessageSquareText, Pin, PinOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { IconButton } from "@/ui/Button";
import { Menu, MenuItem } from "@/ui/Menu";
import { toastError } from "@/ui/Toasts";
import type { MarkedProps } from "./MessageMarks";

export function MessageMenu({ message: { id }, marks, actions, className }: MarkedProps) {
  const { t } = useTranslation();
  const pinned = marks?.pinned;
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t("conversation.more")} className={className} />}>
      <MenuItem icon={pinned ? PinOff : Pin} onSelect={() => actions.pin(id, !pinned).catch(toastError)}>
        {t(pinned ? "conversation.unpin" : "conversation.pin")}
      </MenuItem>
      <MenuItem icon={GitFork} onSelect={() => actions.fork(id).catch(toastError)}>
        {t("conversation.forkHere")}
      </MenuItem>
      {marks?.feedback && (
        <MenuItem icon={MessageSquareText} onSelect={() => actions.comment(id)}>
          {t("feedback.edit")}
        </MenuItem>
      )}
    </Menu>
  );
}
