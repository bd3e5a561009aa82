import type { Conversation } from "@/api/types";

/** Keeps the newest version of each conversation, newest first, without the deleted. */
export function mergeConversations(conversations: Conversation[]): Conversation[] {
  const newest = new Map<string, Conversation>();
  for (const conversation of conversations) {
    const known = newest.get(conversation.id);
    if (!known || known.version < conversation.version) newest.set(conversation.id, conversation);
  }
  return [...newest.values()].filter(({ deleted }) => !deleted).sort((a, b) => b.updatedAt - a.updatedAt);
}
