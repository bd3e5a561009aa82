import { ArrowUpToLine, CirclePlay, Ellipsis, GitFork } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { View } from "@/api/types";
import { IconButton } from "@/ui/Button";
import { Menu, MenuItem } from "@/ui/Menu";
import { MenuSeparator } from "@/ui/SubMenu";
import { ChatActions } from "../conversations/ChatActions";

interface ChatMenuProps {
  view: View;
  onFirst: () => void;
  onPlayback: () => void;
  onFork: () => void;
}

/** The "⋯" menu in a chat's header. */
export function ChatMenu({ view, onFirst, onPlayback, onFork }: ChatMenuProps) {
  const { t } = useTranslation();
  const empty = view.messageCount === 0;
  return (
    <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t("conversation.menu")} />}>
      <MenuItem icon={ArrowUpToLine} disabled={empty} onSelect={onFirst}>
        {t("conversation.toFirst")}
      </MenuItem>
      <MenuItem icon={CirclePlay} disabled={empty} onSelect={onPlayback}>
        {t("playback.title")}
      </MenuItem>
      <MenuItem icon={GitFork} disabled={empty} onSelect={onFork}>
        {t("conversation.fork")}
      </MenuItem>
      <MenuSeparator />
      <ChatActions conversation={view} />
    </Menu>
  );
}
