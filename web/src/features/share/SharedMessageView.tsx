import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import type { SharedMessage } from "@/api/types";
import { cx } from "@/lib/cx";
import { FileLabel } from "@/parts/file/FileLabel";
import FileView from "@/parts/file/FileView";
import { Markdown } from "@/parts/text/Markdown";

interface SharedMessageViewProps {
  message: SharedMessage;
  /** A preview has none yet, and so only names the files. */
  shareId?: string;
}

/** A message of a share, in its preview and on its page. */
export function SharedMessageView({
  message: { role, text, attachments, sources },
  shareId,
}: SharedMessageViewProps) {
  const { t } = useTranslation();
  const asked = role === "user";
  const files = attachments?.map((file, index) =>
    shareId ? (
      <FileView
        // biome-ignore lint/suspicious/noArrayIndexKey: they never move
        key={index}
        file={file}
        address={file.number ? addressOf(`/api/public/shares/${shareId}/files/${file.number}`) : undefined}
      />
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: as above
      <p key={index} className="flex max-w-full items-center gap-2 rounded-card border py-2 pr-3.5 pl-2">
        <FileLabel file={file} />
      </p>
    ),
  );
  return (
    <article
      aria-label={t(asked ? "share.question" : "share.answer")}
      className={cx("flex flex-col gap-2 pb-5", asked && "items-end")}
    >
      {files && (
        <div className={cx("flex max-w-full flex-wrap items-end gap-1.5", asked && "justify-end")}>
          {files}
        </div>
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
      {sources && (
        <ul aria-label={t("share.sources")} className="space-y-0.5 text-muted text-xs/5">
          {sources.map(({ number, title, url }) => (
            <li key={number} className="truncate">
              [{number}]{" "}
              <a
                href={/^https?:/i.test(url) ? url : undefined}
                target="_blank"
                rel="noopener noreferrer"
                className="underline"
              >
                {title || url}
              </a>
            </li>
          ))}
        </ul>
      )}
    </article>
  );
}
