import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, itemsOf } from "@/api/client";
import type { AgentSpec } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { FieldGroup } from "@/ui/Field";

export function Templates({ onPick }: { onPick: (spec: AgentSpec) => void }) {
  const { t } = useTranslation(editor);
  const { data } = useQuery({
    queryKey: ["templates"],
    queryFn: () => itemsOf(api.GET("/api/agent-templates")),
  });
  return (
    <FieldGroup label={t("templates")}>
      <div className="grid min-h-20 grid-cols-2 gap-2">
        {data?.map((spec) => (
          <button
            key={spec.name}
            type="button"
            title={spec.description}
            className="flex h-9 min-w-0 items-center gap-2 rounded-control border px-3 text-left hover:bg-tint"
            onClick={() => onPick(spec)}
          >
            <span aria-hidden>{spec.icon}</span>
            <span className="truncate">{spec.name}</span>
          </button>
        ))}
      </div>
    </FieldGroup>
  );
}
