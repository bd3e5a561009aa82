import { Paperclip } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { SharedMessage } from "@/api/types";
import { cx } from "@/lib/cx";
import { Markdown } from "@/parts/text/Markdown";

/** A message of a share, in its preview and on its page. */
export function SharedMessageView({ message: { role, text, files } }: { message: SharedMessage }) {
  const { t } = useTranslation();
  const asked = role === "user";
  return (
    <article
      aria-label={t(asked ? "share.question" : "share.answer")}
      className={cx("pb-5", asked && "flex flex-col items-end gap-1.5")}
    >
      {files && (
        <p className="wrap-anywhere flex items-center gap-1.5 text-muted text-xs">
          <Paperclip />
          {files.join(", ")}
        </p>
      )}
      {!asked && <Markdown text={text} streaming={false} className="text-body" />}
      {asked && text && (
        <p
          dir="auto"
          className="wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-bubble bg-tint px-4 py-2 text-body"
        >
          {text}
        </p>
      )}
    </article>
  );
}
