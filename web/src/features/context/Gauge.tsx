import type { Meter } from "@/api/types";
import { cx } from "@/lib/cx";

/** What fills a context, in the order in which a model reads it, and the shade of each. */
export const SHARES = [
  ["instructions", "bg-muted"],
  ["tools", "bg-muted/50"],
  ["kept", "bg-accent/35"],
  ["summary", "bg-accent/65"],
  ["messages", "bg-accent"],
] as const;

/** A bar for the figures beside it, which are what a screen reader gets. */
export function Gauge({ meter, className }: { meter: Meter; className: string }) {
  const whole = Math.max(meter.budget, meter.used, 1);
  return (
    <span aria-hidden className={cx("flex overflow-hidden rounded-full bg-line", className)}>
      {SHARES.map(([name, shade]) => (
        <span key={name} className={shade} style={{ width: `${(100 * meter[name]) / whole}%` }} />
      ))}
    </span>
  );
}
