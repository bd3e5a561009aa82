import { useTranslation } from "react-i18next";
import type { Part } from "@/api/types";
import { Markdown } from "./Markdown";

/** The summary of a turn, under its answer. */
export function Recap({ part, streaming }: { part: Part; streaming: boolean }) {
  const { t } = useTranslation();
  return (
    <div role="note" aria-label={t("parts.recap")} className="rounded-card bg-sunken px-3.5 py-2.5">
      <p aria-hidden className="font-medium text-muted text-xs/5">
        {t("parts.recap")}
      </p>
      <Markdown text={part.text ?? ""} streaming={streaming} className="text-sm/6" />
    </div>
  );
}
