import type { Conversation, Message } from "@/api/types";

/** Says whether a run is still writing the message. */
export function isOpen({ status }: Message): boolean {
  return status === "running" || status === "waiting";
}

/** Gives the status to tell the reader. A message whose live call is held for them is itself still running. */
export function shownStatus({ status, parts }: Message): Message["status"] {
  return status === "running" && parts.some(({ call }) => call?.pause?.expiresAt) ? "waiting" : status;
}

/** Says whether a run holds the conversation. */
export function isBusy({ status }: Conversation): boolean {
  return status === "running" || status === "waiting";
}

/** Joins what a message says. Attempts that were cut off count only if there is nothing else. */
export function textOf({ parts }: Message): string {
  const texts = parts.filter((part) => part.type === "text" && part.text);
  const finished = texts.filter((part) => !part.abandoned);
  return (finished.length > 0 ? finished : texts.slice(-1)).map((part) => part.text).join("\n\n");
}

/** Sums up an answer's model calls, with those that checked or summarised it. */
export function usageOf({ parts }: Message) {
  const steps = parts.flatMap((part) => part.done ?? part.aside ?? []);
  return {
    input: steps.reduce((sum, step) => sum + step.usage.input, 0),
    output: steps.reduce((sum, step) => sum + step.usage.output, 0),
    model: parts.findLast((part) => part.done)?.done?.model,
  };
}

/** Says how an answer that has ended can be taken further, if it can. */
export function wayOn({ status, parts, runId }: Message): "retry" | "continue" | undefined {
  // An answer that was forked or imported has no run to go on with.
  if (!runId) return undefined;
  if (status === "failed") return "retry";
  const last = parts.findLast((part) => part.type !== "step");
  const atLimit = status === "completed" && last?.notice?.kind === "step_limit";
  return atLimit || status === "interrupted" ? "continue" : undefined;
}
