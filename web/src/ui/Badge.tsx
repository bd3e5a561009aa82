import type { ReactNode } from "react";
import { cx } from "@/lib/cx";

const tones = {
  waiting: "border-waiting/40 text-waiting",
  failed: "border-failed/40 text-failed",
  done: "border-done/40 text-done",
};

export function Badge({ tone, children }: { tone?: keyof typeof tones; children: ReactNode }) {
  return (
    <span
      className={cx(
        "shrink-0 whitespace-nowrap rounded-full border px-2 font-normal text-xs/5",
        tone ? tones[tone] : "text-muted",
      )}
    >
      {children}
    </span>
  );
}
