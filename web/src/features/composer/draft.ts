import type { ChatSettings, MessageFile, Participants } from "@/api/types";

/** Who answers, and who and what else is in the chat. */
export interface Cast {
  agentId: string;
  participants: Participants;
}

/** What has been typed and picked, but not sent. */
export interface Draft {
  text: string;
  files?: DraftFile[];
  model?: string;
  /** For a chat that has not started. */
  settings?: ChatSettings;
  cast?: Cast;
  /** The last send, until it is acknowledged. Sending the same text again uses its ids, so nothing doubles. */
  attempt?: Attempt;
}

/** A file on the server. It is staged if it was uploaded for this message. */
export type DraftFile = MessageFile & { id: string; staged: boolean };

export interface Attempt {
  text: string;
  files?: string[];
  clientId: string;
  conversationId: string;
}

/** Names the draft of one user in one conversation, or on one agent's welcome page. */
export function draftKey(userId: string, place: string): string {
  return `parley.draft.${userId}.${place}`;
}

// Storage may be full or switched off. The draft then lasts only as long as the page.

export function loadDraft(key: string): Draft {
  try {
    return { text: "", ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return { text: "" };
  }
}

export function storeDraft(key: string, draft: Draft) {
  try {
    if (draft.text || draft.files?.length || draft.model || draft.settings || draft.cast)
      localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch (error) {
    console.warn("The draft could not be stored.", error);
  }
}

/** Gives what was typed while `sent` was on its way. */
export function remainder(text: string, sent: string): string {
  return text.startsWith(sent) ? text.slice(sent.length).trimStart() : text;
}
