import { useTranslation } from "react-i18next";
import type { CallPart } from "@/api/types";
import { control } from "@/i18n/en/control";
import { Badge } from "@/ui/Badge";
import { Arguments } from "./Arguments";
import { Result } from "./Result";

/** What went to a tool, and what came of it. */
export function CallDetails({ part }: { part: CallPart }) {
  const { t } = useTranslation(control);
  const { edited, loaded, result } = part.call;
  return (
    <div className="space-y-2">
      {edited ? (
        <div className="@container">
          <div className="grid @lg:grid-cols-2 gap-2">
            <Arguments label={t("tool.proposed")} text={part.text} />
            <Arguments label={t("tool.edited")} text={edited} />
          </div>
        </div>
      ) : (
        <Arguments text={part.text} />
      )}
      {loaded && (
        <p className="flex flex-wrap items-center gap-1.5 overflow-hidden text-muted text-xs">
          {t("tool.loaded", { count: loaded.length })}
          {loaded.map((name) => (
            <Badge key={name}>{name}</Badge>
          ))}
        </p>
      )}
      {result && <Result part={part} />}
    </div>
  );
}
