import { useTranslation } from "react-i18next";
import type { ToolInfo } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Note } from "@/ui/Note";
import { Scrollable } from "@/ui/Scrollable";

/** The outcome of a test that worked. */
export function ToolList({ tools }: { tools: ToolInfo[] }) {
  const { t } = useTranslation();
  return (
    <div className="space-y-2">
      <Note tone="done" role="status">
        {t("toolkits.connected", { count: tools.length })}
      </Note>
      {tools.length > 0 && (
        <Scrollable className="max-h-64 rounded-card border">
          <ul className="divide-y">
            {tools.map(({ name, description, readOnly }) => (
              <li key={name} className="px-3.5 py-2">
                <div className="flex items-center gap-2">
                  <span className="truncate font-medium">{name}</span>
                  {readOnly && <Badge>{t("toolkits.readOnly")}</Badge>}
                </div>
                <p className="line-clamp-2 text-muted text-xs/5">{description}</p>
              </li>
            ))}
          </ul>
        </Scrollable>
      )}
    </div>
  );
}
