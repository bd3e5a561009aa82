import { useTranslation } from "react-i18next";
import type { Agent, ChatSettings, ModelChoice } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { NumberField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { Segments } from "@/ui/Segments";
import { ModelBadges } from "./ModelBadges";
import { mostOutput } from "./settings";

const EFFORTS = ["low", "medium", "high"] as const;
const CREATIVITIES = [1, 2, 3, 4, 5];
const MAX_STEPS = 999;

interface SettingsDialogProps {
  agent: Agent;
  model: ModelChoice;
  settings: ChatSettings;
  save: (settings: ChatSettings) => Promise<unknown>;
  onClose: () => void;
}

/** How the model answers in one chat. It offers only what the model can take. */
export default function SettingsDialog({ agent, model, settings, save, onClose }: SettingsDialogProps) {
  const { t } = useTranslation();
  const { values, set } = useFields(settings);
  const auto = { value: undefined, label: t("tuning.auto") };
  return (
    <FormDialog title={t("tuning.title")} save={() => save(values)} onClose={onClose}>
      <p className="-mt-2 flex flex-wrap items-center gap-1.5 text-muted">
        <span className="mr-0.5">{t("tuning.scope", { model: model.name })}</span>
        <ModelBadges model={model} />
      </p>
      {model.reasoning && (
        <Segments
          label={t("tuning.effort")}
          help={t("tuning.effortHelp")}
          options={[auto, ...EFFORTS.map((value) => ({ value, label: t(`tuning.efforts.${value}`) }))]}
          value={values.effort}
          onChange={(effort) => set({ effort })}
        />
      )}
      {model.creativity && (
        <Segments
          label={t("tuning.creativity")}
          help={t("tuning.creativityHelp")}
          options={[auto, ...CREATIVITIES.map((value) => ({ value, label: String(value) }))]}
          value={values.creativity}
          onChange={(creativity) => set({ creativity })}
        />
      )}
      <div className="grid gap-5 sm:grid-cols-2">
        <NumberField
          name="maxOutput"
          label={t("tuning.maxOutput")}
          help={t("tuning.maxOutputHelp", { most: mostOutput(model) })}
          placeholder={auto.label}
          min={1}
          max={mostOutput(model)}
          value={values.maxOutput}
          onChange={(maxOutput) => set({ maxOutput })}
        />
        {model.tools && (
          <NumberField
            name="stepLimit"
            label={t("tuning.stepLimit")}
            help={t("tuning.stepLimitHelp")}
            placeholder={String(agent.stepLimit)}
            min={0}
            max={MAX_STEPS}
            value={values.stepLimit}
            onChange={(stepLimit) => set({ stepLimit })}
          />
        )}
      </div>
    </FormDialog>
  );
}
