import type { Call, CallPart, Check, MessageFile, Notice, Part, Reading } from "@/api/types";

/** One thing to draw. `index` is the place of its first part in the message. */
export type Piece = { index: number } & (
  | { kind: "text" | "reasoning" | "system" | "recap"; part: Part }
  | { kind: "file"; file: MessageFile }
  | { kind: "files"; files: MessageFile[] }
  | { kind: "calls"; parts: CallPart[] }
  | { kind: "pause"; part: CallPart }
  | { kind: "replied"; call: Call }
  | { kind: "check"; check: Check; tool?: string }
  | { kind: "memories"; texts: string[]; saved: boolean }
  | { kind: "readings"; readings: Reading[] }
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
    } else if (part.reading) {
      const last = pieces.at(-1);
      if (last?.kind === "readings") last.readings.push(part.reading);
      else pieces.push({ index, kind: "readings", readings: [part.reading] });
    } else if (part.recalled) {
      pieces.push({ index, kind: "memories", texts: part.recalled, saved: false });
    } else if (part.check) {
      pieces.push({ index, kind: "check", check: part.check });
    } else if (isCall(part)) {
      const key = `${part.step}/${part.attempt}`;
      const group = groups.get(key) ?? [];
      if (group.length === 0) pieces.push({ index, kind: "calls", parts: group });
      group.push(part);
      groups.set(key, group);
      pieces.push(...shownBy(part, index));
    } else if (
      (part.type === "text" ||
        part.type === "reasoning" ||
        part.type === "system" ||
        part.type === "recap") &&
      /\S/.test(part.text ?? "")
    ) {
      pieces.push({ index, kind: part.type, part });
    }
  });
  // A lone call that waits is told in full by its card.
  return pieces.filter(
    (piece) => piece.kind !== "calls" || piece.parts.length > 1 || !piece.parts.some(asks),
  );
}

export function isCall(part: Part): part is CallPart {
  return part.call !== undefined;
}

/** Says whether a call waits for a person. One that was answered keeps its pause while its tool runs. */
function asks({ call: { status, pause } }: CallPart): boolean {
  if (!pause || pause.kind === "frontend_tool") return false;
  return status === "waiting" || (status === "running" && pause.expiresAt !== undefined);
}

/** Gives what a call puts in the answer itself, outside its row. */
function shownBy(part: CallPart, index: number): Piece[] {
  const { call } = part;
  const pieces: Piece[] = [];
  if (asks(part)) pieces.push({ index, kind: "pause", part });
  else if (call.replied || call.surface) pieces.push({ index, kind: "replied", call });
  if (call.files) pieces.push({ index, kind: "files", files: call.files });
  if (call.remembered) pieces.push({ index, kind: "memories", texts: [call.remembered], saved: true });
  if (call.check) pieces.push({ index, kind: "check", check: call.check, tool: call.tool ?? call.name });
  return pieces;
}

/** Says whether a piece folds away when its answer ends. Nothing that the reader must know does. */
export function isWork(piece: Piece): boolean {
  switch (piece.kind) {
    case "reasoning":
      return true;
    case "text":
      return piece.part.redone === true;
    case "check":
      return piece.check.status === "correcting";
    case "calls":
      return piece.parts.every(({ call }) => call.status !== "unknown" && !call.shown);
    case "notice":
      return piece.notice.kind === "retry" || piece.notice.kind === "restart";
    default:
      return false;
  }
}
