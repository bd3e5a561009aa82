import { useTranslation } from "react-i18next";
import type { Marks, Message } from "@/api/types";
import { formatDuration } from "@/lib/format";
import { onDemand } from "@/lib/onDemand";
import { FileView } from "@/parts/file/FileView";
import { NoticeView } from "@/parts/notice/NoticeView";
import { Reasoning } from "@/parts/reasoning/Reasoning";
import { MessageIdContext } from "@/parts/run";
import { SystemMessage } from "@/parts/system/SystemMessage";
import { Text } from "@/parts/text/Text";
import { Disclosure } from "@/ui/Disclosure";
import { AnswerFooter } from "./AnswerFooter";
import { isWork, type Piece, piecesOf } from "./layout";
import { isOpen } from "./message";

const ToolCalls = onDemand(() => import("@/parts/tool-call/ToolCalls"));

const isSystem = ({ kind }: Piece) => kind === "system";

/** An agent's message. Its work shows live, and folds into one line when it ends. */
export function Answer({ message, marks, latest }: { message: Message; marks?: Marks; latest: boolean }) {
  const { t } = useTranslation();
  const pieces = piecesOf(message.parts);
  const work = isOpen(message) ? [] : pieces.filter(isWork);
  const growing = message.status === "running" ? message.parts.length - 1 : -1;
  const draw = (piece: Piece) => (
    <PieceView key={piece.index} piece={piece} streaming={piece.index === growing} />
  );

  // An imported answer has no duration.
  const worked =
    message.runId || message.workedMs
      ? t("chat.worked", { duration: formatDuration(message.workedMs ?? 0) })
      : t("conversation.work");
  const tools = work.flatMap((piece) => (piece.kind === "calls" ? piece.parts : [])).length;
  return (
    <article aria-label={t("chat.answer")} aria-busy={growing >= 0} className="group space-y-3 pb-1">
      <MessageIdContext value={message.id}>
        {pieces.filter(isSystem).map(draw)}
        {work.length > 0 && (
          <Disclosure summary={tools > 0 ? `${worked} · ${t("chat.tools", { count: tools })}` : worked}>
            <div className="mt-2 space-y-3 border-l pl-4">{work.map(draw)}</div>
          </Disclosure>
        )}
        {pieces.filter((piece) => !work.includes(piece) && !isSystem(piece)).map(draw)}
      </MessageIdContext>
      <AnswerFooter message={message} marks={marks} latest={latest} />
    </article>
  );
}

function PieceView({ piece, streaming }: { piece: Piece; streaming: boolean }) {
  switch (piece.kind) {
    case "text":
      return <Text part={piece.part} streaming={streaming} />;
    case "reasoning":
      return <Reasoning part={piece.part} streaming={streaming} />;
    case "calls":
      return <ToolCalls parts={piece.parts} />;
    case "system":
      return <SystemMessage part={piece.part} />;
    case "file":
      return <FileView file={piece.file} />;
    case "notice":
      return <NoticeView notice={piece.notice} />;
  }
}
