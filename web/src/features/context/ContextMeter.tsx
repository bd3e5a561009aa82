import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { ChatSettings, Conversation } from "@/api/types";
import { onDemand } from "@/lib/onDemand";
import { Button } from "@/ui/Button";
import { Spinner } from "@/ui/Spinner";
import { Gauge } from "./Gauge";

const ContextPanel = onDemand(
  () => import("./ContextPanel"),
  ({ trigger }) => trigger,
);
const ContextDialog = onDemand(() => import("./ContextDialog"));

interface ContextMeterProps {
  view: Conversation;
  save: (settings: ChatSettings) => Promise<unknown>;
}

/** How full the model's context is: a line, which opens into a compact view, and that into the settings. */
export function ContextMeter({ view, save }: ContextMeterProps) {
  const { t } = useTranslation();
  // Unset until the line is first pressed, so that the other views are not loaded before.
  const [shown, setShown] = useState<"line" | "compact" | "full">();
  const meter = useQuery({
    // Whatever moves the meter also raises the version.
    queryKey: ["context", view.id, view.version],
    queryFn: () => unwrap(api.GET("/api/conversations/{id}/context", byId(view.id))),
    enabled: view.status !== "running",
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
  if (!meter) return null;

  const share = meter.used / Math.max(meter.budget, 1);
  const trigger = (
    <Button
      small
      variant="ghost"
      aria-label={t("context.used", { share })}
      title={t("context.title")}
      onClick={shown ? undefined : () => setShown("compact")}
      className="font-normal text-xs tabular-nums"
    >
      {view.summarizing ? <Spinner /> : view.summaryError && <TriangleAlert className="text-failed" />}
      <Gauge meter={meter} className="h-1 w-8" />
      {t("context.percent", { share })}
    </Button>
  );
  if (!shown) return trigger;
  return (
    <>
      <ContextPanel
        view={view}
        meter={meter}
        trigger={trigger}
        open={shown === "compact"}
        onOpenChange={(open) => setShown(open ? "compact" : "line")}
        onSettings={() => setShown("full")}
      />
      {shown === "full" && (
        <ContextDialog view={view} meter={meter} save={save} onClose={() => setShown("line")} />
      )}
    </>
  );
}
