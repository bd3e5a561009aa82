import { CircleX, FileText, ShieldCheck, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CallPart, Step } from "@/api/types";
import { control } from "@/i18n/en/control";
import { inspector } from "@/i18n/en/inspector";
import { cx } from "@/lib/cx";
import { formatCost, formatCount, formatDuration } from "@/lib/format";
import { CallDetails } from "@/parts/tool-call/CallDetails";
import { marks, statusOf } from "@/parts/tool-call/status";
import { Disclosure } from "@/ui/Disclosure";
import { Spinner } from "@/ui/Spinner";
import { useModelName } from "../providers/useModelName";
import { Sent } from "./Sent";
import type { Bar, ModelEntry } from "./timeline";

interface RowProps {
  icon: ReactNode;
  title: string;
  facts: (string | false | undefined)[];
  durationMs?: number;
  bar?: Bar;
  colour: string;
  children: ReactNode;
}

function Row({ icon, title, facts, durationMs, bar, colour, children }: RowProps) {
  const summary = (
    <>
      {icon}
      <span className="ml-1 flex-1 truncate font-medium text-ink">{title}</span>{" "}
      {durationMs !== undefined && <span className="text-xs tabular-nums">{formatDuration(durationMs)}</span>}
    </>
  );
  const brief = (
    <div className="space-y-1 pl-6.5">
      <p className="wrap-anywhere line-clamp-2 text-muted text-xs/5">{facts.filter(Boolean).join(" · ")}</p>
      {bar && (
        <div className="flex h-1.5 rounded-full bg-tint">
          <div style={{ width: `${bar.start * 100}%` }} />
          <div
            className={cx("min-w-1.5 shrink-0 rounded-full", colour)}
            style={{ width: `${bar.length * 100}%` }}
          />
        </div>
      )}
    </div>
  );
  return (
    <li>
      <Disclosure summary={summary} below={brief} className="w-full rounded-small py-0.5">
        <div className="space-y-2 pt-3 pb-1 pl-6.5">{children}</div>
      </Disclosure>
    </li>
  );
}

export function ToolRow({ part, bar }: { part: CallPart; bar?: Bar }) {
  const { t } = useTranslation(control);
  const { tool, name, toolkit, durationMs } = part.call;
  const status = statusOf(part);
  const [Icon, colour] = marks[status];
  return (
    <Row
      icon={<Icon className={colour} />}
      title={tool ?? name}
      facts={[toolkit, t(`tool.status.${status}`)]}
      durationMs={durationMs}
      bar={bar}
      colour={status === "failed" ? "bg-failed" : "bg-muted"}
    >
      <CallDetails part={part} />
    </Row>
  );
}

const icons = { answer: Sparkles, check: ShieldCheck, recap: FileText, failed: CircleX };

/** `sent` lists the steps whose request the reader may see. */
export function ModelRow({ entry, bar, sent }: { entry: ModelEntry; bar?: Bar; sent: number[] }) {
  const { t } = useTranslation(inspector);
  const modelName = useModelName();
  const { kind, step, done, running, cause } = entry;
  const Icon = icons[kind];
  const facts = done && [
    modelName(done.model),
    t("inspector.tokens", { input: formatCount(done.usage.input), output: formatCount(done.usage.output) }),
    done.usage.cachedInput
      ? t("inspector.cachedShare", { share: done.usage.cachedInput / done.usage.input })
      : undefined,
    done.cost !== undefined && formatCost(done.cost),
  ];
  return (
    <Row
      icon={running ? <Spinner /> : <Icon className={kind === "failed" ? "text-failed" : "text-accent"} />}
      title={t(`inspector.kind.${kind}`)}
      facts={facts ?? [cause]}
      durationMs={done?.durationMs}
      bar={bar}
      colour="bg-accent"
    >
      {done ? (
        <Figures done={done} />
      ) : (
        <p className="wrap-anywhere text-xs/5">{cause || t("inspector.noFigures")}</p>
      )}
      {kind === "answer" && sent.includes(step) && (
        <Disclosure summary={t("sent.title")}>
          <Sent step={step} />
        </Disclosure>
      )}
    </Row>
  );
}

function Figures({ done: { startedAt, firstMs, usage } }: { done: Step }) {
  const { t, i18n } = useTranslation(inspector);
  const count = (value?: number) => value?.toLocaleString(i18n.language);
  const figures = [
    ["started", startedAt && new Date(startedAt).toLocaleTimeString(i18n.language)],
    ["first", firstMs && formatDuration(firstMs)],
    ["input", count(usage.input)],
    ["cached", count(usage.cachedInput)],
    ["cacheWrite", count(usage.cacheWrite)],
    ["output", count(usage.output)],
    ["reasoning", count(usage.reasoning)],
  ] as const;
  return (
    <dl className="text-xs/5">
      {figures
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="flex justify-between gap-3">
            <dt className="text-muted">{t(`inspector.${name}`)}</dt>
            <dd className="tabular-nums">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
