import type { Edit, LiveEvent, Marks, Message, View } from "@/api/types";

/** A view. Its `messages` always reach the live end of the chat. */
export type OpenThread = View & {
  /** What the reader has jumped to, for as long as a gap lies between it and `messages`. */
  detached?: Message[];
};

/** An open conversation: not loaded yet, out of reach, or its view. */
export type Thread = undefined | "gone" | OpenThread;

export type ThreadEvent =
  | LiveEvent
  | { type: "page"; items: Message[]; marks: View["marks"] }
  | { type: "marked"; messageId: string; change: Marks }
  | { type: "latest" };

/** Applies one event. Whatever it leaves alone keeps its identity, so React skips it. */
export function reduceThread(thread: Thread, event: ThreadEvent): Thread {
  if (event.type === "gone") return "gone";
  const view = thread === "gone" ? undefined : thread;
  if (event.type === "snapshot" && event.view) return view ? withSnapshot(view, event.view) : event.view;
  if (!view) return thread;

  switch (event.type) {
    case "page":
      return withPage({ ...view, marks: remarked(view, event.items, event.marks) }, event.items);
    case "marked": {
      const marks = { ...view.marks[event.messageId], ...event.change };
      return { ...view, marks: { ...view.marks, [event.messageId]: marks } };
    }
    case "latest":
      return { ...view, detached: undefined };
    case "change": {
      const { messages, queued, marks, detached } = view;
      // Not merged into the old view, because the server leaves out empty fields.
      const changed: OpenThread = { ...(event.conversation ?? view), messages, queued, marks, detached };
      return attached((event.messages ?? []).reduce(withMessage, changed));
    }
    case "edit":
      return event.edit ? withEdit(view, event.edit) : view;
    default:
      return view;
  }
}

/** Gives the messages that the reader is among. */
export function shownOf(view: OpenThread): Message[] {
  return view.detached ?? view.messages;
}

function withSnapshot(old: OpenThread, view: View): OpenThread {
  const marks = remarked(old, view.messages, view.marks);
  const reach = old.detached?.at(-1)?.depth ?? 0;
  // The snapshot covers the end of what is detached, and may be of another branch.
  if (old.detached && reach + 1 >= (view.messages[0]?.depth ?? 0)) {
    return { ...view, marks, messages: joined(old.detached, view.messages) };
  }
  return attached({ ...view, marks, detached: old.detached, messages: joined(old.messages, view.messages) });
}

/** Adds a page to what is shown if the two touch, and shows it alone if not. */
function withPage(view: OpenThread, items: Message[]): OpenThread {
  const last = items.at(-1);
  if (!last) return view;
  const shown = shownOf(view);
  const next = shown.findIndex(({ parentId }) => parentId === last.id);
  return attached({ ...view, detached: [...joined(shown, items), ...(next < 0 ? [] : shown.slice(next))] });
}

/** Ends the detachment once there is no gap. The live messages win, since a page misses edits. */
function attached(view: OpenThread): OpenThread {
  const { detached = [], messages } = view;
  const end = detached.at(-1)?.id;
  if (!end || !messages.some(({ id, parentId }) => id === end || parentId === end)) return view;
  return { ...view, detached: undefined, messages: joined(detached, messages) };
}

/** Replaces the marks of `messages`, of which those that have none are not named in `marks`. */
function remarked(view: View, messages: Message[], marks: View["marks"]): View["marks"] {
  const kept = { ...view.marks };
  for (const { id } of messages) delete kept[id];
  return { ...kept, ...marks };
}

/** Puts before `newer` those of `older` that lead up to it. */
function joined(older: Message[], newer: Message[]): Message[] {
  const parent = older.findIndex(({ id }) => id === newer[0]?.parentId);
  return [...older.slice(0, parent + 1), ...newer];
}

function withMessage(view: OpenThread, message: Message): OpenThread {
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

function withEdit(view: OpenThread, { messageId, index, part, text = "" }: Edit): OpenThread {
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
