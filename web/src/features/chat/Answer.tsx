import { useTranslation } from "react-i18next";
import type { Marks, Message, Part } from "@/api/types";
import { formatDuration } from "@/lib/format";
import { onDemand } from "@/lib/onDemand";
import { MessageIdContext } from "@/parts/message";
import { citedIn } from "@/parts/text/citations";
import { Disclosure } from "@/ui/Disclosure";
import { AnswerFooter } from "./AnswerFooter";
import { Author } from "./Author";
import { isWork, type Piece, piecesOf } from "./layout";
import { isOpen, shownStatus } from "./message";
import { PieceView } from "./PieceView";

const AnswerSources = onDemand(() => import("@/parts/sources/AnswerSources"));

const hasSources = ({ type, text = "", call }: Part) =>
  call?.sources || (type === "text" && citedIn(text).length > 0);

const isSystem = ({ kind }: Piece) => kind === "system";

interface AnswerProps {
  message: Message;
  marks?: Marks;
  latest: boolean;
  /** Other agents answer in this chat too. */
  named: boolean;
}

/** An agent's message. Its work shows live, and folds into one line when it ends. */
export function Answer({ message, marks, latest, named }: AnswerProps) {
  const { t } = useTranslation();
  const pieces = piecesOf(message.parts);
  const work = isOpen(message) ? [] : pieces.filter(isWork);
  const growing = message.status === "running" ? message.parts.length - 1 : -1;
  const draw = (piece: Piece) => (
    <PieceView
      key={piece.kind + piece.index}
      piece={piece}
      ended={!isOpen(message)}
      streaming={piece.index === growing}
    />
  );

  // An imported answer has no duration.
  const worked =
    message.runId || message.workedMs
      ? t("chat.worked", { duration: formatDuration(message.workedMs ?? 0) })
      : t("conversation.work");
  const tools = work.flatMap((piece) => (piece.kind === "calls" ? piece.parts : [])).length;
  return (
    <article
      aria-label={t("chat.answer")}
      aria-busy={shownStatus(message) === "running"}
      className="group space-y-3 pb-1"
    >
      {named && <Author id={message.authorId} />}
      <MessageIdContext value={message.id}>
        {pieces.filter(isSystem).map(draw)}
        {work.length > 0 && (
          <Disclosure summary={tools > 0 ? `${worked} · ${t("chat.tools", { count: tools })}` : worked}>
            <div className="mt-2 space-y-3 border-l pl-4">{work.map(draw)}</div>
          </Disclosure>
        )}
        {pieces.filter((piece) => !work.includes(piece) && !isSystem(piece)).map(draw)}
      </MessageIdContext>
      {message.parts.some(hasSources) && <AnswerSources message={message} />}
      <AnswerFooter message={message} marks={marks} latest={latest} />
    </article>
  );
}
