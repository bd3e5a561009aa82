import { onDemand } from "@/lib/onDemand";
import { NoticeView } from "@/parts/notice/NoticeView";
import { Reasoning } from "@/parts/reasoning/Reasoning";
import { SystemMessage } from "@/parts/system/SystemMessage";
import { Recap } from "@/parts/text/Recap";
import { Text } from "@/parts/text/Text";
import type { Piece } from "./layout";

const CheckCard = onDemand(() => import("@/parts/check/CheckCard"));
const FileView = onDemand(() => import("@/parts/file/FileView"));
const Readings = onDemand(() => import("@/parts/file/Readings"));
const Memories = onDemand(() => import("@/parts/memory/Memories"));
const PauseView = onDemand(() => import("@/parts/pause/PauseView"));
const RepliedView = onDemand(() => import("@/parts/pause/RepliedView"));
const ToolCalls = onDemand(() => import("@/parts/tool-call/ToolCalls"));

export function PieceView({ piece, streaming, ended }: { piece: Piece; streaming: boolean; ended: boolean }) {
  switch (piece.kind) {
    case "text":
      return <Text part={piece.part} streaming={streaming} />;
    case "reasoning":
      return <Reasoning part={piece.part} streaming={streaming} />;
    case "recap":
      return <Recap part={piece.part} streaming={streaming} />;
    case "calls":
      return <ToolCalls parts={piece.parts} />;
    case "pause":
      return <PauseView part={piece.part} />;
    case "replied":
      return <RepliedView call={piece.call} />;
    case "check":
      return <CheckCard check={piece.check} tool={piece.tool} ended={ended} />;
    case "memories":
      return <Memories texts={piece.texts} saved={piece.saved} />;
    case "readings":
      return <Readings readings={piece.readings} ended={ended} />;
    case "system":
      return <SystemMessage part={piece.part} />;
    case "file":
      return <FileView file={piece.file} />;
    case "files":
      return (
        <div className="flex flex-wrap items-end gap-2">
          {piece.files.map((file, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: they never move, and an imported one has no id
            <FileView key={index} file={file} />
          ))}
        </div>
      );
    case "notice":
      return <NoticeView notice={piece.notice} />;
  }
}
