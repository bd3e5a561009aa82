import { Clock } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Message } from "@/api/types";
import { cx } from "@/lib/cx";
import { textOf } from "./message";

export const UserMessage = memo(function UserMessage({ message }: { message: Message }) {
  const { t } = useTranslation();
  const queued = message.status === "queued";
  return (
    <article aria-label={t("chat.yourMessage")} className="flex flex-col items-end gap-1.5">
      <p
        dir="auto"
        className={cx(
          "wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-bubble border px-4 py-2 text-body",
          queued ? "border-edge border-dashed text-muted" : "border-transparent bg-tint",
        )}
      >
        {textOf(message)}
      </p>
      {queued && (
        <p className="flex items-center gap-1 pr-2 text-muted text-xs">
          <Clock className="size-3" />
          {t("chat.queued")}
        </p>
      )}
    </article>
  );
});
