import { LayoutGrid, Library, PanelLeftClose, Search, SquareCheckBig, SquarePen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { modifierKey } from "@/lib/keys";
import { IconButton } from "@/ui/Button";
import { Logo } from "@/ui/Logo";
import { NavLink, navItemClasses } from "@/ui/NavLink";
import { newChatPath } from "../agents/paths";
import { ConversationList } from "../conversations/ConversationList";
import { InboxLink } from "../inbox/InboxLink";
import { AccountMenu } from "./AccountMenu";

interface SidebarProps {
  onSearch: () => void;
  /** Called when the user is done with it, so that a sheet can close. */
  onLeave?: () => void;
  onHide: () => void;
}

export function Sidebar({ onSearch, onLeave, onHide }: SidebarProps) {
  const { t } = useTranslation();
  return (
    <nav aria-label={t("shell.sidebar")} className="flex h-full flex-col bg-sunken">
      <div className="flex h-13 shrink-0 items-center gap-2 pr-2.5 pl-4 font-semibold text-body tracking-tight">
        <Logo size={20} />
        Parley
        <IconButton
          icon={PanelLeftClose}
          label={t("shell.hideSidebar")}
          onClick={onHide}
          className="ml-auto"
        />
      </div>
      <div className="space-y-px px-2">
        <NavLink to={newChatPath} onClick={onLeave}>
          <SquarePen className="text-muted" />
          {t("shell.newChat")}
        </NavLink>
        <button
          type="button"
          className={navItemClasses}
          onClick={onSearch}
          aria-keyshortcuts="Control+K Meta+K"
        >
          <Search className="text-muted" />
          {t("shell.search")}
          <kbd aria-hidden className="ml-auto pointer-coarse:hidden font-sans text-muted text-xs">
            {modifierKey()}K
          </kbd>
        </button>
        <InboxLink onClick={onLeave} />
        <NavLink to="/tasks" onClick={onLeave}>
          <SquareCheckBig className="text-muted" />
          {t("shell.tasks")}
        </NavLink>
        <NavLink to="/" onClick={onLeave}>
          <LayoutGrid className="text-muted" />
          {t("agents.title")}
        </NavLink>
        <NavLink to="/library" onClick={onLeave}>
          <Library className="text-muted" />
          {t("shell.library")}
        </NavLink>
      </div>
      <ConversationList onLeave={onLeave} />
      <div className="border-t p-2">
        <AccountMenu onLeave={onLeave} />
      </div>
    </nav>
  );
}
