import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { useSteady } from "@/lib/useSteady";

const NEAR_END_PX = 100;
const TOUCH_MS = 1000;
const READER_EVENTS = ["wheel", "touchmove", "pointerdown", "keydown"];

const gapOf = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight;

/**
 * Keeps a scroller at its end while its content grows. Scrolling up pauses
 * that, and coming back to within 100 px of the end resumes it, if
 * that end is the `live` one.
 */
export function useFollow(live: boolean) {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const held = useRef(false);
  const isLive = useSteady(() => live);
  const [away, setAway] = useState(false);

  const resume = useCallback(() => {
    following.current = true;
    held.current = false;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  /** Stops following until the reader moves, since a jump may pass near the end on its way. */
  const hold = () => {
    following.current = false;
    held.current = true;
  };

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    let last = { top: 0, height: 0 };
    let unfolding = false;
    let touchedAt = Number.NEGATIVE_INFINITY;

    const measure = () => {
      last = { top: box.scrollTop, height: box.scrollHeight };
      setAway(!following.current && gapOf(box) > NEAR_END_PX);
    };
    const onScroll = () => {
      // Content that changes size also moves the position up, and that is not the reader's doing.
      const touched = performance.now() - touchedAt < TOUCH_MS;
      const theirs = touched ? box.scrollHeight >= last.height : box.scrollHeight === last.height;
      const up = box.scrollTop < last.top && theirs && gapOf(box) > 1;
      const back = box.scrollTop !== last.top && gapOf(box) <= NEAR_END_PX && isLive() && !held.current;
      if (up) following.current = false;
      else if (back) following.current = true;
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

    const release = () => {
      held.current = false;
      touchedAt = performance.now();
    };

    const observer = new ResizeObserver(onResize);
    observer.observe(box);
    observer.observe(content.current);
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    box.addEventListener("scroll", onScroll, options);
    box.addEventListener("click", onClick, options);
    for (const name of READER_EVENTS) box.addEventListener(name, release, options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [resume, isLive]);

  return { scroller, content, away, resume, hold, isHeld: () => held.current };
}
