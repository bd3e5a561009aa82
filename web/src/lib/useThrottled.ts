import { useEffect, useRef, useState } from "react";

/** Follows a value, changing at most once in `ms`. With 0 it is the value itself. */
export function useThrottled<T>(value: T, ms: number): T {
  const [held, setHeld] = useState(value);
  const changedAt = useRef(0);

  useEffect(() => {
    const take = () => {
      changedAt.current = performance.now();
      setHeld(value);
    };
    const timer = setTimeout(take, changedAt.current + ms - performance.now());
    return () => clearTimeout(timer);
  }, [value, ms]);

  return ms === 0 ? value : held;
}
