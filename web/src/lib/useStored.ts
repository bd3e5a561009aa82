import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
const subscribe = (listener: () => void) => {
  listeners.add(listener);
  return () => void listeners.delete(listener);
};

// Storage may be full or switched off. A choice then lasts as long as the page.
const chosen = new Map<string, string>();

function read(key: string): string {
  try {
    return chosen.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Holds a choice about the layout that this browser remembers. Empty is the default. */
export function useStored(name: string): [string, (value: string) => void] {
  const key = `parley.${name}`;
  const store = (value: string) => {
    chosen.set(key, value);
    for (const listener of listeners) listener();
    try {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
    } catch (error) {
      console.warn("The choice could not be stored.", error);
    }
  };
  return [useSyncExternalStore(subscribe, () => read(key)), store];
}
