import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 100;

const gapOf = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight;

/**
 * Keeps a scroller at its end while its content grows. Scrolling up pauses
 * that, and coming back to within 100 px of the end resumes it.
 */
export function useFollow() {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  const resume = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    let last = { top: 0, height: 0 };
    let unfolding = false;

    const measure = () => {
      last = { top: box.scrollTop, height: box.scrollHeight };
      setAway(!following.current && gapOf(box) > NEAR_END_PX);
    };
    const onScroll = () => {
      // Content that shrinks also moves the position up, and that is not the reader's doing.
      const up = box.scrollTop < last.top && box.scrollHeight >= last.height && gapOf(box) > 1;
      if (up) following.current = false;
      else if (box.scrollTop !== last.top && gapOf(box) <= NEAR_END_PX) following.current = true;
      measure();
    };
    const onResize = () => {
      // What the reader has just unfolded must not be scrolled out from under them.
      if (unfolding && gapOf(box) > NEAR_END_PX) following.current = false;
      unfolding = false;
      if (following.current) resume();
      measure();
    };
    const onClick = ({ target }: Event) => {
      unfolding = target instanceof Element && target.closest("[aria-expanded=false]") !== null;
    };

    const observer = new ResizeObserver(onResize);
    observer.observe(box);
    observer.observe(content.current);
    box.addEventListener("scroll", onScroll, { passive: true });
    box.addEventListener("click", onClick);
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", onScroll);
      box.removeEventListener("click", onClick);
    };
  }, [resume]);

  return { scroller, content, away, resume };
}

export type Follow = ReturnType<typeof useFollow>;
