import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ToolInfo, Toolkit } from "@/api/types";
import { connections } from "@/i18n/en/connections";
import { Badge } from "@/ui/Badge";
import { Note } from "@/ui/Note";
import { Scrollable } from "@/ui/Scrollable";
import { Filter, matches } from "./Filter";

interface ToolListProps {
  kind: Toolkit["kind"];
  tools: ToolInfo[];
  /** Lets an editor say which tools only read. */
  onConfirm?: (tool: string, readOnly: boolean) => void;
}

/** The outcome of a test that worked. */
export function ToolList({ kind, tools, onConfirm }: ToolListProps) {
  const { t } = useTranslation(connections);
  const [filter, setFilter] = useState("");
  const found = tools.filter(({ name, description }) => matches(filter, name, description));
  return (
    <div className="space-y-3">
      <Note tone="done" role="status">
        {t(kind === "openapi" ? "kit.reached" : "kit.connected", { count: tools.length })}
      </Note>
      {onConfirm && tools.length > 0 && <p className="text-muted">{t("kit.confirmHelp")}</p>}
      {tools.length > 10 && <Filter label={t("kit.filter")} value={filter} onChange={setFilter} />}
      {tools.length > 0 && (
        <Scrollable className="max-h-80 rounded-card border">
          <ul className="divide-y">
            {found.map(({ name, description, readOnly, risk, claimed }) => (
              <li key={name} className="flex gap-2.5 px-3.5 py-2">
                {onConfirm && (
                  <input
                    type="checkbox"
                    aria-label={t("kit.confirm", { name })}
                    className="mt-0.5 size-4 shrink-0 accent-accent"
                    checked={readOnly}
                    onChange={(event) => onConfirm(name, event.target.checked)}
                  />
                )}
                <div className="min-w-0 flex-1">
                  <div className="flex items-start justify-between gap-2">
                    <span className="wrap-anywhere font-medium">{name}</span>
                    <Badge>{t(`kit.risk.${risk}`)}</Badge>
                  </div>
                  <p className="wrap-anywhere line-clamp-2 text-muted text-xs/5">{description}</p>
                  {kind === "mcp" && claimed && !readOnly && <p className="text-xs/5">{t("kit.claimed")}</p>}
                </div>
              </li>
            ))}
            {found.length === 0 && <li className="px-3.5 py-2 text-muted">{t("common.noMatch")}</li>}
          </ul>
        </Scrollable>
      )}
    </div>
  );
}
