import type { AgentInput } from "@/api/types";

/** The agent as the server last had it. A new one has neither. */
interface Base {
  id?: string;
  revision?: string;
}

const keyOf = (userId: string, base?: Base) => `parley.agent.${userId}.${base?.id ?? "new"}`;

// Storage may be full or switched off. What is not saved then lasts only as long as the editor.

/** Gives what was typed in this tab and did not reach the server, unless the agent has changed since. */
export function loadUnsaved(userId: string, base?: Base): AgentInput | undefined {
  try {
    const { revision, values } = JSON.parse(sessionStorage.getItem(keyOf(userId, base)) ?? "{}");
    return revision === base?.revision ? values : undefined;
  } catch {
    return undefined;
  }
}

/** Without values, there is nothing left to keep. */
export function storeUnsaved(userId: string, base: Base, values?: AgentInput) {
  try {
    if (values)
      sessionStorage.setItem(keyOf(userId, base), JSON.stringify({ revision: base.revision, values }));
    else sessionStorage.removeItem(keyOf(userId, base));
  } catch (error) {
    console.warn("The draft could not be stored.", error);
  }
}
