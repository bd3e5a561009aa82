import type { CallPart, Conversation, Message, Part, View } from "./types";

// Builders for tests.

export function conversation(change: Partial<Conversation> = {}): Conversation {
  const fixed = { projectId: "p", ownerId: "u", agentId: "assistant", naming: false, createdAt: 0 };
  const empty = { messageCount: 0, preview: "", settings: {}, participants: {} };
  return {
    ...fixed,
    ...empty,
    id: "c",
    title: "A chat",
    status: "idle",
    version: 1,
    updatedAt: 0,
    ...change,
  };
}

/** The message at a depth of one straight branch. */
export function message(depth: number, change: Partial<Message> = {}): Message {
  const place = { id: `m${depth}`, parentId: depth > 1 ? `m${depth - 1}` : undefined, depth };
  return {
    ...place,
    role: "assistant",
    authorId: "assistant",
    status: "completed",
    parts: [],
    createdAt: 0,
    runId: "run",
    ...change,
  };
}

export function view(messages: Message[], queued: Message[] = []): View {
  return { ...conversation(), messages, queued, marks: {} };
}

export function call(step: number, change: Partial<CallPart["call"]> = {}): CallPart {
  return { type: "tool_call", step, call: { id: "call", name: "lookup", status: "completed", ...change } };
}

export function text(text: string, change: Partial<Part> = {}): Part {
  return { type: "text", text, ...change };
}
