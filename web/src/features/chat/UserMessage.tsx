import { Clock, Pencil } from "lucide-react";
import { use, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Marks, Message } from "@/api/types";
import { cx } from "@/lib/cx";
import { SystemMessage } from "@/parts/system/SystemMessage";
import { IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { useUser } from "../auth/session";
import { draftKey, loadDraft } from "../composer/draft";
import { ActionsContext } from "./actions";
import { piecesOf } from "./layout";
import { MessageEditor } from "./MessageEditor";
import { Kept, SentAt, Versions } from "./MessageMarks";
import { MessageMenu } from "./MessageMenu";
import { textOf } from "./message";
import { PieceView } from "./PieceView";
import { splitAtPicks } from "./picks";

export function UserMessage({ message, marks }: { message: Message; marks?: Marks }) {
  const { t } = useTranslation();
  const actions = use(ActionsContext);
  const editKey = draftKey(useUser().id, `edit.${message.id}`);
  // An edit outlives a reload, and scrolling out of the list.
  const [edited, setEdited] = useState(() => (loadDraft(editKey).text ? message.id : undefined));
  const editButton = useRef<HTMLButtonElement>(null);
  const closeEditor = () => {
    setEdited(undefined);
    requestAnimationFrame(() => editButton.current?.focus({ preventScroll: true }));
  };
  const queued = message.status === "queued";
  const text = textOf(message);
  const pieces = piecesOf(message.parts);

  if (actions && edited === message.id) {
    return (
      <MessageEditor
        draftKey={editKey}
        original={text}
        attached={message.parts.flatMap(({ file }) => (file?.id ? { id: file.id, name: file.name } : []))}
        send={(changed, files, clientId) => actions.resend(message.id, changed, files, clientId)}
        onClose={closeEditor}
      />
    );
  }
  return (
    <div className="group">
      <article aria-label={t("chat.yourMessage")} className="flex flex-col items-end gap-1.5">
        {pieces.map(
          (piece) => piece.kind === "system" && <SystemMessage key={piece.index} part={piece.part} />,
        )}
        <div className="flex max-w-[85%] flex-wrap items-end justify-end gap-1.5 empty:hidden">
          {pieces.map(
            (piece) =>
              piece.kind === "file" && <PieceView key={piece.index} piece={piece} streaming={false} ended />,
          )}
        </div>
        {text && (
          <p
            dir="auto"
            className={cx(
              "wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-bubble border px-4 py-2 text-body",
              queued ? "border-edge border-dashed text-muted" : "border-transparent bg-tint",
            )}
          >
            {splitAtPicks(text, message).map((piece, index) =>
              index % 2 === 0 ? (
                piece
              ) : (
                // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
                <mark key={index} className="rounded-small bg-accent-soft px-0.5 font-medium text-accent">
                  {piece}
                </mark>
              ),
            )}
          </p>
        )}
        {queued && (
          <p className="flex items-center gap-1 pr-2 text-muted text-xs">
            <Clock className="size-3" />
            {t("chat.queued")}
          </p>
        )}
      </article>
      {!queued && (
        <div className="flex h-8 items-center justify-end text-muted text-xs">
          <SentAt message={message} className="on-demand mr-2" />
          {text && <CopyButton text={text} label={t("conversation.copyMessage")} className="on-demand" />}
          {actions && (
            <>
              {!actions.busy && (
                <IconButton
                  ref={editButton}
                  icon={Pencil}
                  label={t("conversation.edit")}
                  className="on-demand"
                  onClick={() => setEdited(message.id)}
                />
              )}
              <MessageMenu message={message} marks={marks} actions={actions} className="on-demand" />
              <Kept marks={marks} />
              <Versions message={message} marks={marks} actions={actions} />
            </>
          )}
        </div>
      )}
    </div>
  );
}
