import type { Edit, LiveEvent, Message, View } from "@/api/types";

/** An open conversation: not loaded yet, out of reach, or its view. */
export type Thread = undefined | "gone" | View;

export type ThreadEvent = LiveEvent | { type: "older"; messages: Message[] };

/** Applies one event. Whatever it leaves alone keeps its identity, so React skips it. */
export function reduceThread(thread: Thread, event: ThreadEvent): Thread {
  if (event.type === "gone") return "gone";
  const view = thread === "gone" ? undefined : thread;
  if (event.type === "snapshot" && event.view) {
    return { ...event.view, messages: joined(view?.messages ?? [], event.view.messages) };
  }
  if (!view) return thread;

  switch (event.type) {
    case "older":
      return { ...view, messages: joined(event.messages, view.messages) };
    case "change": {
      const { messages, queued } = view;
      // Not merged into the old view, because the server leaves out empty fields.
      const changed: View = { ...(event.conversation ?? view), messages, queued };
      return (event.messages ?? []).reduce(withMessage, changed);
    }
    case "edit":
      return event.edit ? withEdit(view, event.edit) : view;
    default:
      return view;
  }
}

/** Puts before `newer` those of `older` that lead up to it. */
function joined(older: Message[], newer: Message[]): Message[] {
  const parent = older.findIndex(({ id }) => id === newer[0]?.parentId);
  return [...older.slice(0, parent + 1), ...newer];
}

function withMessage(view: View, message: Message): View {
  const isOther = ({ id }: Message) => id !== message.id;
  if (message.status === "queued") {
    const at = view.queued.findIndex(({ id }) => id === message.id);
    return { ...view, queued: at < 0 ? [...view.queued, message] : view.queued.with(at, message) };
  }
  // It belongs to a page that is not loaded.
  if (message.depth < (view.messages[0]?.depth ?? 0)) return view;
  const others = view.messages.filter((other) => isOther(other) && other.depth !== message.depth);
  return {
    ...view,
    queued: view.queued.filter(isOther),
    messages: [...others, message].sort((a, b) => a.depth - b.depth),
  };
}

function withEdit(view: View, { messageId, index, part, text = "" }: Edit): View {
  const at = view.messages.findLastIndex(({ id }) => id === messageId);
  const message = view.messages[at];
  if (!message) return view;
  const old = message.parts[index];
  const next = part ?? (old && { ...old, text: (old.text ?? "") + text });
  if (!next) return view;
  return {
    ...view,
    messages: view.messages.with(at, { ...message, parts: message.parts.toSpliced(index, 1, next) }),
  };
}
