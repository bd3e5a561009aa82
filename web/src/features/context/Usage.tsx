import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { Conversation, Meter } from "@/api/types";
import { Button } from "@/ui/Button";
import { ErrorNote, Note } from "@/ui/Note";
import { isBusy } from "../chat/message";
import { Gauge } from "./Gauge";

interface UsageProps {
  view: Conversation;
  meter: Meter;
  /** More facts, under the bar. */
  children: ReactNode;
  /** Beside Optimise now. */
  action?: ReactNode;
}

/** What the compact and the full view share: the bar, the total and Optimise now. */
export function Usage({ view, meter, children, action }: UsageProps) {
  const { t } = useTranslation();
  const optimize = useMutation({
    mutationFn: () => unwrap(api.POST("/api/conversations/{id}/optimize", byId(view.id))),
  });
  const failure = !view.summarizing && view.summaryError;
  const outcome =
    optimize.data && !failure && (optimize.data.changed ? "context.optimised" : "context.nothingToDo");
  const status = view.summarizing ? "context.summarizing" : outcome;
  return (
    <div className="space-y-3">
      <p className="font-medium tabular-nums">
        {t("context.total", { used: meter.used, budget: meter.budget })}
      </p>
      <Gauge meter={meter} className="h-2" />
      {children}
      {failure && <Note tone="failed">{t("context.summaryFailed", { cause: failure })}</Note>}
      <ErrorNote error={optimize.error} />
      <div className="flex justify-between gap-2">
        <Button
          small
          icon={Sparkles}
          disabled={isBusy(view)}
          busy={optimize.isPending || view.summarizing}
          onClick={() => optimize.mutate()}
        >
          {t("context.optimise")}
        </Button>
        {action}
      </div>
      <p role="status" className="text-muted text-xs/5 empty:-mt-3">
        {status && t(status)}
      </p>
    </div>
  );
}

export function Fact({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div className="flex justify-between gap-3">
      <dt className="flex items-center gap-2 text-muted">{name}</dt>
      <dd className="tabular-nums">{children}</dd>
    </div>
  );
}
