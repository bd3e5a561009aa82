import { useCallback, useLayoutEffect, useRef } from "react";

/** Gives a function that never changes, and calls the newest `handler`. It is not for use while rendering. */
export function useSteady<Args extends unknown[], Result>(handler: (...args: Args) => Result) {
  const newest = useRef(handler);
  useLayoutEffect(() => {
    newest.current = handler;
  });
  return useCallback((...args: Args) => newest.current(...args), []);
}
