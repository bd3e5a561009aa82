import { useQuery } from "@tanstack/react-query";
import { ChevronsUpDown, LogOut, Settings } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { sessionQuery } from "@/api/queries";
import { Menu, MenuItem } from "@/ui/Menu";
import { navItemClasses } from "@/ui/NavLink";
import { useSignOut, useUser } from "../auth/session";

export function AccountMenu({ onLeave }: { onLeave?: () => void }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const user = useUser();
  const byProxy = useQuery(sessionQuery).data?.proxy;
  const signOut = useSignOut();
  const name = user.name || user.email;

  const openSettings = () => {
    navigate("/settings");
    onLeave?.();
  };
  const trigger = (
    <button type="button" aria-label={t("shell.account", { name })} className={navItemClasses}>
      <span
        aria-hidden
        className="-ml-1 grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft font-medium text-accent text-xs uppercase"
      >
        {Array.from(name)[0]}
      </span>
      <span className="flex-1 truncate">{name}</span>
      <ChevronsUpDown className="text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} side="top" style={{ width: "var(--radix-popper-anchor-width)" }}>
      <MenuItem icon={Settings} onSelect={openSettings}>
        {t("settings.title")}
      </MenuItem>
      {!byProxy && (
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          {t("auth.signOut")}
        </MenuItem>
      )}
    </Menu>
  );
}
