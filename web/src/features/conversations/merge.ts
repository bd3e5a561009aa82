import type { Conversation } from "@/api/types";

/** A part of the list, as the server's filter. */
export interface Section {
  section?: "pinned" | "loose";
  folderId?: string;
  agentId?: string;
}

function belongs(conversation: Conversation, { section, folderId, agentId }: Section): boolean {
  if (conversation.deleted || conversation.temporary) return false;
  if (agentId && conversation.agentId !== agentId) return false;
  if (section === "pinned") return Boolean(conversation.pinned);
  if (section === "loose") return !conversation.pinned && !conversation.folderId;
  return conversation.folderId === folderId;
}

/**
 * Keeps the newest version of each conversation, if that is in the section,
 * newest first. Those from before `since` belong to pages that are not loaded.
 */
export function mergeConversations(
  conversations: Conversation[],
  section: Section,
  since = 0,
): Conversation[] {
  const newest = new Map<string, Conversation>();
  for (const conversation of conversations) {
    const known = newest.get(conversation.id);
    if (!known || known.version < conversation.version) newest.set(conversation.id, conversation);
  }
  return [...newest.values()]
    .filter((conversation) => belongs(conversation, section) && conversation.updatedAt >= since)
    .sort((a, b) => b.updatedAt - a.updatedAt);
}
