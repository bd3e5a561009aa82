import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cx } from "@/lib/cx";

interface DisclosureProps {
  summary: ReactNode;
  /** Whether it is open until the reader says otherwise. */
  suggestOpen?: boolean;
  /** What shows under the line, folded or not. */
  below?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A line that unfolds. What is folded is not rendered, so it costs nothing. */
export function Disclosure({ summary, suggestOpen = false, below, className, children }: DisclosureProps) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? suggestOpen;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className={cx(
          "flex max-w-full items-center gap-1.5 text-left text-muted text-sm hover:text-ink",
          className ?? "rounded-small py-0.5",
        )}
      >
        {summary}
        <ChevronRight className={cx("size-3.5 transition-transform", open && "rotate-90")} />
      </button>
      {below}
      {open && children}
    </div>
  );
}
