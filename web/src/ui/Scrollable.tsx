import type { ReactNode } from "react";
import { cx } from "@/lib/cx";

/** A box that may scroll, and so must be within reach of the keyboard. */
export function Scrollable({ className, children }: { className?: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
    <div tabIndex={0} className={cx("overflow-auto -outline-offset-2", className)}>
      {children}
    </div>
  );
}
