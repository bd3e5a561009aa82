import {
  LoaderCircle,
  type LucideIcon,
  RefreshCw,
  ShieldAlert,
  ShieldCheck,
  ShieldOff,
  ShieldX,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Check } from "@/api/types";
import { control } from "@/i18n/en/control";
import { cx } from "@/lib/cx";
import { Disclosure } from "@/ui/Disclosure";

const looks: Record<Check["status"] | "cut", [LucideIcon, string]> = {
  checking: [LoaderCircle, "animate-spin"],
  cut: [ShieldOff, ""],
  passed: [ShieldCheck, "text-done"],
  needs_attention: [ShieldAlert, "text-waiting"],
  correcting: [RefreshCw, ""],
  blocked: [ShieldX, "text-failed"],
  failed: [ShieldX, "text-failed"],
};

interface CheckCardProps {
  check: Check;
  /** The tool whose call was checked. Without one, it was the answer. */
  tool?: string;
  /** The answer has ended, so a check that has not was cut short. */
  ended: boolean;
}

/** What an agent's check of its own work found. All that is well takes one quiet line. */
export default function CheckCard({ check, tool, ended }: CheckCardProps) {
  const { t } = useTranslation(control);
  const { score, round, suggestions = [] } = check;
  // An answer that failed ends by naming its problems itself.
  const problems = (check.status === "failed" && !tool ? undefined : check.problems) ?? [];
  const found = problems.length + suggestions.length > 0;
  const status = ended && check.status === "checking" ? "cut" : check.status;
  const [Icon, colour] = looks[status];
  const label = tool ? t("check.ofCall", { tool }) : t("check.title");
  const calm = status === "passed" || !found;
  const facts = [
    score !== undefined && t("check.score", { score }),
    round && status !== "correcting" && t("check.rounds", { count: round }),
  ].filter(Boolean);

  const line = (
    <>
      <Icon className={cx("mt-0.5 self-start", colour)} />
      <span className="wrap-anywhere ml-0.5 min-w-0">
        <span className={calm ? undefined : "font-medium text-ink"}>
          {t("check.line", { label, status: t(`check.status.${status}`) })}
        </span>
        {facts.map((fact) => ` · ${fact}`)}
      </span>
    </>
  );
  const findings = (
    <div className="mt-1.5 space-y-2 pl-6">
      <Points points={problems} />
      <Points title={t("check.suggestions")} points={suggestions} />
    </div>
  );
  return (
    <fieldset aria-label={label} className={cx("min-w-0", !calm && "rounded-card border px-3.5 py-2.5")}>
      {calm && found ? (
        <Disclosure summary={line}>{findings}</Disclosure>
      ) : (
        <p className="flex gap-1.5 text-muted">{line}</p>
      )}
      {!calm && findings}
    </fieldset>
  );
}

function Points({ title, points }: { title?: string; points: string[] }) {
  if (points.length === 0) return null;
  return (
    <div>
      {title && <p className="text-muted text-xs/5">{title}</p>}
      <ul className="wrap-anywhere list-disc space-y-0.5 pl-4 marker:text-muted">
        {[...new Set(points)].map((point) => (
          <li key={point}>
            {point.split(/`([^`]+)`/).map((piece, index) =>
              index % 2 === 0 ? (
                piece
              ) : (
                // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
                <code key={index} className="text-code">
                  {piece}
                </code>
              ),
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
