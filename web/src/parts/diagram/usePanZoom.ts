import { type KeyboardEvent, type PointerEvent, useRef, useState, type WheelEvent } from "react";

const FITTED = { x: 0, y: 0, scale: 1 };
const MIN_SCALE = 0.25;
const MAX_SCALE = 20;
const STEP_PX = 60;
export const ZOOM_STEP = 1.25;

interface Point {
  x: number;
  y: number;
}

/** Gives where an event happened, from the middle of the element that handles it. */
function pointOf({ clientX, clientY, currentTarget }: PointerEvent | WheelEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

/** Moves and scales something by drag, pinch, wheel and keys. `handlers` go on the box around it. */
export function usePanZoom() {
  const [view, setView] = useState(FITTED);
  const pointers = useRef(new Map<number, Point>());

  const reset = () => setView(FITTED);
  const pan = (dx: number, dy: number) => setView((old) => ({ ...old, x: old.x + dx, y: old.y + dy }));
  const zoom = (factor: number, fixed: Point = { x: 0, y: 0 }) =>
    setView((old) => {
      const scale = Math.min(Math.max(old.scale * factor, MIN_SCALE), MAX_SCALE);
      const ratio = scale / old.scale;
      return { scale, x: fixed.x + (old.x - fixed.x) * ratio, y: fixed.y + (old.y - fixed.y) * ratio };
    });

  const keys: Record<string, () => void> = {
    ArrowLeft: () => pan(STEP_PX, 0),
    ArrowRight: () => pan(-STEP_PX, 0),
    ArrowUp: () => pan(0, STEP_PX),
    ArrowDown: () => pan(0, -STEP_PX),
    "+": () => zoom(ZOOM_STEP),
    "=": () => zoom(ZOOM_STEP),
    "-": () => zoom(1 / ZOOM_STEP),
    "0": reset,
  };
  const handlers = {
    onKeyDown: (event: KeyboardEvent) => keys[event.key]?.(),
    onWheel: (event: WheelEvent) => zoom(Math.exp(-event.deltaY / 400), pointOf(event)),
    onPointerDown: (event: PointerEvent) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.current.set(event.pointerId, pointOf(event));
    },
    onLostPointerCapture: (event: PointerEvent) => pointers.current.delete(event.pointerId),
    onPointerMove: (event: PointerEvent) => {
      const from = pointers.current.get(event.pointerId);
      if (!from) return;
      const to = pointOf(event);
      const other = [...pointers.current.values()].find((point) => point !== from);
      pointers.current.set(event.pointerId, to);
      if (!other) return pan(to.x - from.x, to.y - from.y);
      const spread = ({ x, y }: Point) => Math.hypot(x - other.x, y - other.y) || 1;
      zoom(spread(to) / spread(from), other);
    },
  };
  return { transform: `translate(${view.x}px, ${view.y}px) scale(${view.scale})`, handlers, zoom, reset };
}
