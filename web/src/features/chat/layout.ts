import type { CallPart, MessageFile, Notice, Part } from "@/api/types";

/** One thing to draw. `index` is the place of its first part in the message. */
export type Piece = { index: number } & (
  | { kind: "text" | "reasoning" | "system"; part: Part }
  | { kind: "file"; file: MessageFile }
  | { kind: "calls"; parts: CallPart[] }
  | { kind: "notice"; notice: Notice }
);

/** Turns parts into pieces, gathering the calls that a model made together. */
export function piecesOf(parts: Part[]): Piece[] {
  const pieces: Piece[] = [];
  const groups = new Map<string, CallPart[]>();
  parts.forEach((part, index) => {
    if (part.notice) {
      pieces.push({ index, kind: "notice", notice: part.notice });
    } else if (part.file) {
      pieces.push({ index, kind: "file", file: part.file });
    } else if (isCall(part)) {
      const key = `${part.step}/${part.attempt}`;
      const group = groups.get(key) ?? [];
      if (group.length === 0) pieces.push({ index, kind: "calls", parts: group });
      group.push(part);
      groups.set(key, group);
    } else if (
      (part.type === "text" || part.type === "reasoning" || part.type === "system") &&
      /\S/.test(part.text ?? "")
    ) {
      pieces.push({ index, kind: part.type, part });
    }
  });
  return pieces;
}

function isCall(part: Part): part is CallPart {
  return part.call !== undefined;
}

/** Says whether a piece folds away when its answer ends. Nothing that the reader must know does. */
export function isWork(piece: Piece): boolean {
  switch (piece.kind) {
    case "reasoning":
      return true;
    case "calls":
      return piece.parts.every(({ call }) => call.status !== "unknown" && !call.shown);
    case "notice":
      return piece.notice.kind === "retry" || piece.notice.kind === "restart";
    default:
      return false;
  }
}
