import { ChevronLeft, ChevronRight, Pin } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Marks, Message } from "@/api/types";
import { cx } from "@/lib/cx";
import { formatMoment } from "@/lib/moment";
import { IconButton } from "@/ui/Button";
import { toastError } from "@/ui/Toasts";
import type { MessageActions } from "./actions";

export interface MarkedProps {
  message: Message;
  marks?: Marks;
  actions: MessageActions;
  className?: string;
}

export function SentAt({ message: { createdAt }, className }: { message: Message; className?: string }) {
  const { i18n } = useTranslation();
  // An imported message may have no date.
  if (createdAt <= 0) return null;
  const date = new Date(createdAt);
  const whole = date.toLocaleString(i18n.language, { dateStyle: "full", timeStyle: "medium" });
  return (
    <time dateTime={date.toISOString()} title={whole} className={className}>
      {formatMoment(date)}
    </time>
  );
}

export function Kept({ marks }: { marks?: Marks }) {
  const { t } = useTranslation();
  if (!marks?.pinned) return null;
  return (
    <span className="flex shrink-0 items-center gap-1 px-1.5">
      <Pin className="size-3" />
      {t("conversation.kept")}
    </span>
  );
}

/** The "2/3" arrows between the versions of a message. */
export function Versions({ message, marks, actions, className }: MarkedProps) {
  const { t } = useTranslation();
  const versions = marks?.siblings ?? [];
  const at = versions.indexOf(message.id);
  if (at < 0) return null;

  const to = (id?: string) => ({
    // Not disabled, which would drop the focus at the last version.
    "aria-disabled": !id || actions.busy,
    className: "w-6! aria-disabled:pointer-events-none aria-disabled:opacity-45",
    onClick: () => id && !actions.busy && actions.show(id, { align: "nearest" }).catch(toastError),
  });
  return (
    <fieldset
      aria-label={t("conversation.version", { at: at + 1, total: versions.length })}
      className={cx("flex shrink-0 items-center tabular-nums", className)}
    >
      <IconButton icon={ChevronLeft} label={t("conversation.previousVersion")} {...to(versions[at - 1])} />
      <span aria-live="polite">{`${at + 1}/${versions.length}`}</span>
      <IconButton icon={ChevronRight} label={t("conversation.nextVersion")} {...to(versions[at + 1])} />
    </fieldset>
  );
}
