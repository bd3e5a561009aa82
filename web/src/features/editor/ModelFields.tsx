import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { modelsQuery } from "@/api/queries";
import { editor } from "@/i18n/en/editor";
import { Advanced } from "@/ui/Advanced";
import { FieldGroup } from "@/ui/Field";
import { ModelSelect } from "../providers/ModelSelect";
import { Checklist } from "./Checklist";
import { FallbackFields } from "./FallbackFields";
import type { AgentDraft } from "./useDraft";

export function ModelFields({ draft: { values, set, bind } }: { draft: AgentDraft }) {
  const { t } = useTranslation(editor);
  const models = useQuery(modelsQuery).data;
  return (
    <div className="space-y-2">
      <ModelSelect label={t("models.model")} blank={t("defaultModel")} {...bind("model")} />
      <Advanced label={t("moreModels")}>
        <FieldGroup label={t("allowed")} help={t("allowedHelp")}>
          {models && (
            <Checklist
              options={models.map(({ ref, name, provider }) => ({ id: ref, name: `${name} · ${provider}` }))}
              chosen={values.models ?? []}
              onChange={(allowed) => set({ models: allowed })}
            />
          )}
        </FieldGroup>
        <FallbackFields fallback={values.fallback} onChange={(fallback) => set({ fallback })} />
      </Advanced>
    </div>
  );
}
