import { useState } from "react";
import { holdsSecret } from "../tool-call/secrets";

// A card leaves the page when it is scrolled away. Its secrets outlast that, but only here.
const held = new Map<string, unknown>();

const keyOf = (pauseId: string) => `parley.pause.${pauseId}`;

export function loadDraft(pauseId: string): unknown {
  try {
    return held.get(pauseId) ?? JSON.parse(sessionStorage.getItem(keyOf(pauseId)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps what is typed into a card. `secret` names fields that are secret whatever they hold. */
export function storeDraft(pauseId: string, draft: unknown, secret: string[] = []) {
  held.set(pauseId, draft);
  const withoutSecrets = (name: string, value: unknown) =>
    typeof value === "string" && (secret.includes(name) || holdsSecret(name, value)) ? undefined : value;
  try {
    if (draft === undefined) sessionStorage.removeItem(keyOf(pauseId));
    else sessionStorage.setItem(keyOf(pauseId), JSON.stringify(draft, withoutSecrets));
  } catch (error) {
    console.warn("The draft could not be stored.", error);
  }
}

/** Holds a card's state through scrolling and reloads. Any text in it may be missing after a reload. */
export function useDraft<T extends object>(pauseId: string, secret?: string[]) {
  const [draft, setDraft] = useState((loadDraft(pauseId) ?? {}) as Partial<T>);
  const change = (changed: Partial<T>) => {
    const next = { ...draft, ...changed };
    storeDraft(pauseId, next, secret);
    setDraft(next);
  };
  return [draft, change] as const;
}
