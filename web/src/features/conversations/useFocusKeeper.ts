import { useLayoutEffect, useRef } from "react";

/**
 * Gives the ref of a chat's row. If the row goes while it has the focus, that
 * moves to the chat's new place in the list, or else to a neighbour.
 */
export function useFocusKeeper(id: string) {
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const element = row.current;
    return () => {
      const inMenu = element?.querySelector("[aria-haspopup][aria-expanded=true]");
      if (!element || (!inMenu && !element.contains(document.activeElement))) return;
      const list = element.closest("section");
      const neighbour = (element.nextElementSibling ?? element.previousElementSibling)?.querySelector("a");
      requestAnimationFrame(() => {
        const next =
          list?.querySelector<HTMLElement>(`a[href$="/c/${id}"]`) ??
          neighbour ??
          list?.querySelector("button");
        if (document.activeElement === document.body) next?.focus();
      });
    };
  }, [id]);
  return row;
}
