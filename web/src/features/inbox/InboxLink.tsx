import { useInfiniteQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useTranslation } from "react-i18next";
import { NavLink } from "@/ui/NavLink";
import { inboxQuery } from "./inbox";

export function InboxLink({ onClick }: { onClick?: () => void }) {
  const { t, i18n } = useTranslation();
  const total = useInfiniteQuery(inboxQuery).data?.pages[0]?.total ?? 0;
  return (
    <NavLink to="/inbox" onClick={onClick}>
      <Inbox className="text-muted" />
      {t("shell.inbox")}{" "}
      {total > 0 && (
        <span className="ml-auto min-w-5 rounded-full bg-waiting px-1.5 text-center font-medium text-on-accent text-xs/5 tabular-nums">
          {total.toLocaleString(i18n.language)}
        </span>
      )}
    </NavLink>
  );
}
