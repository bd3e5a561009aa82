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
      <div className="grid min-h-21 grid-cols-2 gap-2 sm:min-h-37">
        {data?.map((spec) => (
          <button
            key={spec.name}
            type="button"
            aria-label={spec.name}
            className="flex min-w-0 gap-2 rounded-control border px-3 py-2 text-left hover:bg-tint"
            onClick={() => onPick(spec)}
          >
            <span aria-hidden>{spec.icon}</span>
            <span className="min-w-0">
              <span className="block truncate">{spec.name}</span>
              <span className="line-clamp-2 text-muted text-xs max-sm:hidden">{spec.description}</span>
            </span>
          </button>
        ))}
      </div>
    </FieldGroup>
  );
}
