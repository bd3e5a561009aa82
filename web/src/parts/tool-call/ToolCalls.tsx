import { Layers } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CallPart } from "@/api/types";
import { control } from "@/i18n/en/control";
import { CallRow } from "./CallRow";

/** The calls that a model made together, in one card. */
export default function ToolCalls({ parts }: { parts: CallPart[] }) {
  const { t } = useTranslation(control);
  const label = t("tool.calls", { count: parts.length });
  return (
    <fieldset aria-label={label} className="min-w-0 divide-y overflow-hidden rounded-card border">
      {parts.length > 1 && (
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
  );
}
