import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Part } from "@/api/types";
import { Disclosure } from "@/ui/Disclosure";
import { Markdown } from "../text/Markdown";

/** A model's reasoning: open while it streams, and folded once the model moves on. */
export const Reasoning = memo(function Reasoning({ part, streaming }: { part: Part; streaming: boolean }) {
  const { t } = useTranslation();
  const label = part.abandoned ? "parts.reasoningCutOff" : streaming ? "parts.thinking" : "parts.reasoning";
  return (
    <Disclosure summary={t(label)} suggestOpen={streaming}>
      <Markdown
        text={part.text ?? ""}
        streaming={streaming}
        className="mt-1.5 border-l pl-4 text-muted text-sm/6"
      />
    </Disclosure>
  );
});
