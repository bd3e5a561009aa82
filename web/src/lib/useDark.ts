import { useSyncExternalStore } from "react";

const scheme = matchMedia("(prefers-color-scheme: dark)");

function subscribe(onChange: () => void) {
  scheme.addEventListener("change", onChange);
  return () => scheme.removeEventListener("change", onChange);
}

/** Says whether the theme is dark, for what CSS cannot colour. */
export function useDark(): boolean {
  return useSyncExternalStore(subscribe, () => scheme.matches);
}
