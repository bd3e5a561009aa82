import { Info } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Notice } from "@/api/types";
import { useModelName } from "@/features/providers/useModelName";
import { Note } from "@/ui/Note";

/** Puts into words something that happened to a run. */
export function NoticeView({ notice: { kind, subject = "", detail } }: { notice: Notice }) {
  const { t } = useTranslation();
  const modelName = useModelName();
  const words = t(`notice.${kind}`, { subject, model: modelName(subject) });

  if (kind === "error") {
    return (
      <Note tone="failed">
        <p className="font-medium">{words}</p>
        {detail}
      </Note>
    );
  }
  return (
    <div className="flex gap-2 text-muted text-sm">
      <Info className="mt-0.5" />
      <div className="wrap-anywhere min-w-0">
        <p>{words}</p>
        {kind === "todos_left" ? (
          <ul className="list-disc pl-5">
            {[...new Set(detail?.split("\n"))].map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        ) : (
          detail && <p className="text-xs/5">{detail}</p>
        )}
      </div>
    </div>
  );
}
