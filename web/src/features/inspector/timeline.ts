import type { CallPart, Message, Part, Step } from "@/api/types";
import { isCall } from "../chat/layout";

export interface ModelEntry {
  kind: "answer" | "check" | "recap" | "failed";
  /** The place in the message of its first part. */
  index: number;
  step: number;
  done?: Step;
  running?: boolean;
  cause?: string;
}

export type Entry = ModelEntry | { kind: "tool"; index: number; part: CallPart };

const FAILURES = ["retry", "fallback", "restart", "error"];
const WRITTEN: Part["type"][] = ["text", "reasoning", "tool_call", "step"];

/** Lists an answer's model calls and tool calls, in the order in which they were made. */
export function entriesOf({ parts, status }: Message): Entry[] {
  const entries: Entry[] = [];
  const attempts = new Map<string, ModelEntry>();
  parts.forEach((part, index) => {
    const { step = 0, attempt = 0, notice, aside } = part;
    if (aside) entries.push({ kind: part.type === "recap" ? "recap" : "check", index, step, done: aside });
    if (notice && FAILURES.includes(notice.kind)) {
      // An attempt that wrote something has its entry already.
      const last = entries.findLast((entry) => entry.kind !== "tool");
      if (last?.kind === "failed" && last.cause === undefined) last.cause = notice.detail ?? "";
      else entries.push({ kind: "failed", index, step, cause: notice.detail ?? "" });
    }
    if (!WRITTEN.includes(part.type)) return;

    const key = `${step}/${attempt}`;
    const entry = attempts.get(key) ?? { kind: "answer", index, step };
    if (!attempts.has(key)) entries.push(entry);
    attempts.set(key, entry);
    entry.done ??= part.done;
    entry.kind = part.abandoned && !part.redone && !entry.done ? "failed" : "answer";
    entry.running = status === "running" && entry.kind === "answer" && !entry.done;
    if (isCall(part)) entries.push({ kind: "tool", index, part });
  });
  return entries;
}

export interface Bar {
  /** Both are shares of the whole. */
  start: number;
  length: number;
}

/** Lays the entries along one axis. Time in which nothing ran is left out, since a person may take days. */
export function barsOf(entries: Entry[]): Map<Entry, Bar> {
  const timed = entries.flatMap((entry) => {
    const { startedAt, durationMs = 0 } = (entry.kind === "tool" ? entry.part.call : entry.done) ?? {};
    return startedAt ? [{ entry, at: startedAt, length: durationMs }] : [];
  });
  let reached = 0;
  let idle = 0;
  const placed = timed
    .sort((a, b) => a.at - b.at)
    .map(({ entry, at, length }) => {
      idle += Math.max(at - reached, 0);
      reached = Math.max(reached, at + length);
      return { entry, start: at - idle, length };
    });
  const whole = Math.max(reached - idle, 1);
  return new Map(
    placed.map(({ entry, start, length }) => [entry, { start: start / whole, length: length / whole }]),
  );
}

export function totalsOf(entries: Entry[]) {
  const steps = entries.flatMap((entry) => (entry.kind !== "tool" && entry.done) || []);
  const sum = (of: (step: Step) => number | undefined) =>
    steps.reduce((total, step) => total + (of(step) ?? 0), 0);
  const tools = entries.filter(({ kind }) => kind === "tool").length;
  return {
    models: entries.length - tools,
    tools,
    input: sum(({ usage }) => usage.input),
    output: sum(({ usage }) => usage.output),
    cached: sum(({ usage }) => usage.cachedInput),
    // A sum that leaves out a model without prices would look whole.
    cost:
      steps.length > 0 && steps.every(({ cost }) => cost !== undefined) ? sum(({ cost }) => cost) : undefined,
  };
}
