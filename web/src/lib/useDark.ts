import { useMedia } from "./useMedia";

/** Says whether the theme is dark, for what CSS cannot colour. */
export function useDark(): boolean {
  return useMedia("(prefers-color-scheme: dark)");
}
