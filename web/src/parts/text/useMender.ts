import { useEffect, useState } from "react";

type Remend = typeof import("remend").default;

// What can open a construct, or turn the line above into a heading.
const MARKUP = /[*_`~[<>]|^\s*[-=]/m;

let loaded: Remend | undefined;

export async function loadMender() {
  loaded = (await import("remend")).default;
}

/**
 * Gives what closes the half-written marks of a growing block, so that no stray
 * asterisks flash by. It is fetched when a block first needs it.
 */
export function useMender(text: string, growing: boolean): Remend | undefined {
  const [remend, setRemend] = useState(() => loaded);
  const needed = growing && !remend && MARKUP.test(text);
  useEffect(() => {
    if (!needed) return;
    loadMender().then(
      () => setRemend(() => loaded),
      (error) => console.warn("Unfinished Markdown is shown as it is.", error),
    );
  }, [needed]);
  return growing ? remend : undefined;
}
