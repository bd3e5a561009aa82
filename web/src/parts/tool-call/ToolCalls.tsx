import { Layers } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CallPart } from "@/api/types";
import { ApprovalCard } from "./ApprovalCard";
import { CallRow } from "./CallRow";

const asksApproval = ({ call }: CallPart) => call.status === "waiting" && call.pause?.kind === "approval";

/** The calls that a model made together, in one card, and then a card for each that needs approval. */
export default function ToolCalls({ parts }: { parts: CallPart[] }) {
  const { t } = useTranslation();
  const parallel = parts.length > 1;
  const label = t("tool.calls", { count: parts.length });
  return (
    <>
      {(parallel || !parts.some(asksApproval)) && (
        <fieldset aria-label={label} className="min-w-0 divide-y overflow-hidden rounded-card border">
          {parallel && (
            <p aria-hidden className="flex items-center gap-2 bg-sunken px-3.5 py-2 text-muted text-xs">
              <Layers className="mx-px size-3.5" />
              {label}
            </p>
          )}
          {parts.map((part, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a call has no id while it streams, and never moves
            <CallRow key={index} part={part} />
          ))}
        </fieldset>
      )}
      {parts
        .filter(asksApproval)
        .map(
          (part) =>
            part.call.pause && <ApprovalCard key={part.call.pause.id} part={part} pause={part.call.pause} />,
        )}
    </>
  );
}
