import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { CallPart } from "@/api/types";
import { control } from "@/i18n/en/control";
import { formatBytes, formatDuration } from "@/lib/format";
import { onDemand } from "@/lib/onDemand";
import { Badge } from "@/ui/Badge";
import { Disclosure } from "@/ui/Disclosure";
import { CallDetails } from "./CallDetails";
import { maskJson } from "./secrets";
import { marks, statusOf } from "./status";

const Badges = onDemand(() => import("../sources/Badges"));

const PREVIEW_CHARACTERS = 100;

/** One call: its name and status, which unfold into its arguments and result. */
export const CallRow = memo(function CallRow({ part }: { part: CallPart }) {
  const { t } = useTranslation(control);
  const { call } = part;
  const status = statusOf(part);
  // Masked before it is cut, since half a secret may not look like one.
  const preview = maskJson((call.edited || part.text || "{}").slice(0, 20 * PREVIEW_CHARACTERS));
  const [Icon, colour] = marks[status];
  const remarks = [
    status === "unknown" && t("tool.unknownText"),
    status === "waiting" && call.pause?.kind === "frontend_tool" && t("tool.frontendText"),
    call.shown ? t("tool.shortened", { size: formatBytes(call.shown) }) : false,
    call.caveat,
  ].filter(Boolean);

  const summary = (
    <>
      <Icon className={colour} />
      <span className="ml-0.5 flex-1 truncate">
        <span className="font-medium text-ink">{call.tool ?? call.name}</span>{" "}
        <span className="mx-1">{call.toolkit}</span>{" "}
        {preview !== "{}" && <code className="text-xs">{preview.slice(0, PREVIEW_CHARACTERS)}</code>}
      </span>{" "}
      {call.edited && <Badge>{t("tool.wasEdited")}</Badge>}{" "}
      <span className="shrink-0 text-xs">
        {t(`tool.status.${status}`)}
        {call.durationMs ? <span className="max-sm:hidden"> · {formatDuration(call.durationMs)}</span> : null}
      </span>
    </>
  );
  return (
    <div>
      <Disclosure summary={summary} className="w-full px-3.5 py-2.5 -outline-offset-2">
        <div className="px-3.5 pb-3.5">
          <CallDetails part={part} />
        </div>
      </Disclosure>
      {call.sources && (
        <div className="px-3.5 pb-3">
          <Badges sources={call.sources} />
        </div>
      )}
      {remarks.length > 0 && <p className="px-3.5 pb-2.5 text-muted text-xs/5">{remarks.join(" ")}</p>}
    </div>
  );
});
