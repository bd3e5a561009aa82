import { Ban, CircleCheck, CircleX, Clock, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Call, CallPart } from "@/api/types";
import { formatBytes, formatDuration } from "@/lib/format";
import { Disclosure } from "@/ui/Disclosure";
import { Arguments } from "./Payload";
import { Result } from "./Result";

const PREVIEW_CHARACTERS = 100;

const marks: Record<Call["status"], [LucideIcon, string]> = {
  pending: [LoaderCircle, "animate-spin"],
  waiting: [Clock, "text-waiting"],
  running: [LoaderCircle, "animate-spin"],
  completed: [CircleCheck, "text-done"],
  failed: [CircleX, "text-failed"],
  denied: [Ban, ""],
  cancelled: [Ban, ""],
  unknown: [TriangleAlert, "text-waiting"],
};

/** One call: its name and status, which unfold into its arguments and result. */
export const CallRow = memo(function CallRow({ part }: { part: CallPart }) {
  const { t } = useTranslation();
  const { call } = part;
  // A call in a reply that broke off will never run.
  const status = part.abandoned && call.status === "pending" ? "cancelled" : call.status;
  const [Icon, colour] = marks[status];
  const remarks = [
    status === "unknown" && t("tool.unknownText"),
    status === "waiting" && call.pause?.kind === "frontend_tool" && t("tool.frontendText"),
    call.shown ? t("tool.shortened", { size: formatBytes(call.shown) }) : false,
  ].filter(Boolean);

  const summary = (
    <>
      <Icon className={colour} />
      <span className="ml-0.5 flex-1 truncate">
        <span className="font-medium text-ink">{call.tool ?? call.name}</span>{" "}
        <span className="mx-1">{call.toolkit}</span>{" "}
        {part.text !== "{}" && <code className="text-xs">{part.text?.slice(0, PREVIEW_CHARACTERS)}</code>}
      </span>{" "}
      <span className="shrink-0 text-xs">
        {t(`tool.status.${status}`)}
        {call.durationMs ? <span className="max-sm:hidden"> · {formatDuration(call.durationMs)}</span> : null}
      </span>
    </>
  );
  return (
    <div>
      <Disclosure summary={summary} className="w-full px-3.5 py-2.5 -outline-offset-2">
        <div className="space-y-2 px-3.5 pb-3.5">
          <Arguments text={part.text} />
          {call.result && <Result part={part} />}
        </div>
      </Disclosure>
      {remarks.length > 0 && <p className="px-3.5 pb-2.5 text-muted text-xs/5">{remarks.join(" ")}</p>}
    </div>
  );
});
