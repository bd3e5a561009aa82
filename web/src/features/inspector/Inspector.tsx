import { useQuery } from "@tanstack/react-query";
import { GitBranch } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, itemsOf } from "@/api/client";
import type { Message } from "@/api/types";
import { inspector } from "@/i18n/en/inspector";
import { formatCost, formatCount, formatDuration } from "@/lib/format";
import { MessageIdContext } from "@/parts/message";
import { RunContext, useRunControls } from "@/parts/run";
import { Empty } from "@/ui/Empty";
import { ErrorNote } from "@/ui/Note";
import { SidePanel } from "@/ui/SidePanel";
import { Status } from "../chat/AnswerFooter";
import { isOpen, shownStatus } from "../chat/message";
import { type OpenThread, shownOf } from "../chat/thread";
import { ModelRow, ToolRow } from "./Rows";
import { barsOf, entriesOf, totalsOf } from "./timeline";

interface InspectorProps {
  view: OpenThread;
  messageId: string;
  onClose: () => void;
}

export default function Inspector({ view, messageId, onClose }: InspectorProps) {
  const { t } = useTranslation(inspector);
  const run = useRunControls(view.id);
  const message = [...view.messages, ...shownOf(view)].find(({ id }) => id === messageId);
  return (
    <SidePanel title={t("inspector.title")} onClose={onClose}>
      <RunContext value={run}>
        <MessageIdContext value={messageId}>
          {message ? (
            <Run key={messageId} id={view.id} message={message} />
          ) : (
            <Empty icon={GitBranch} title={t("inspector.gone")} text={t("inspector.goneText")} />
          )}
        </MessageIdContext>
      </RunContext>
    </SidePanel>
  );
}

function Run({ id, message }: { id: string; message: Message }) {
  const { t } = useTranslation(inspector);
  const entries = entriesOf(message);
  const bars = barsOf(entries);
  const { models, tools, input, output, cached, cost } = totalsOf(entries);
  const sent = useQuery({
    // Each model call adds a request.
    queryKey: ["sent", message.id, models, message.status],
    queryFn: () =>
      itemsOf(
        api.GET("/api/conversations/{id}/messages/{messageId}/sent", {
          params: { path: { id, messageId: message.id } },
        }),
      ),
    placeholderData: (previous) => previous,
  });

  const totals = {
    time: message.workedMs && !isOpen(message) ? formatDuration(message.workedMs) : "–",
    cost: cost === undefined ? t("inspector.unknown") : formatCost(cost),
    cached: formatCount(cached),
    input: formatCount(input),
    output: formatCount(output),
    calls: formatCount(models + tools),
  } as const;
  return (
    <div className="space-y-5">
      <dl className="grid grid-cols-3 gap-x-3 gap-y-3 rounded-card bg-sunken p-3.5">
        {(["time", "calls", "cost", "input", "cached", "output"] as const).map((name) => (
          <div key={name}>
            <dt className="text-muted text-xs/5">{t(`inspector.${name}`)}</dt>
            <dd className="font-medium tabular-nums">{totals[name]}</dd>
          </div>
        ))}
      </dl>
      {entries.length === 0 && !isOpen(message) && <p className="text-muted">{t("inspector.none")}</p>}
      <ol aria-label={t("inspector.timeline")} className="space-y-3 empty:hidden">
        {entries.map((entry) =>
          entry.kind === "tool" ? (
            <ToolRow key={`tool${entry.index}`} part={entry.part} bar={bars.get(entry)} />
          ) : (
            <ModelRow key={entry.index} entry={entry} bar={bars.get(entry)} sent={sent.data ?? []} />
          ),
        )}
      </ol>
      <p className="flex items-center gap-2 pl-1.5 text-muted text-xs">
        <Status status={shownStatus(message)} />
      </p>
      <ErrorNote error={sent.error} onRetry={sent.refetch} />
    </div>
  );
}
