import { useTranslation } from "react-i18next";
import type { ChatSettings, Conversation, Meter } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { NumberField, TextArea } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { Segments } from "@/ui/Segments";
import { SHARES } from "./Gauge";
import { Fact, Usage } from "./Usage";

const STRATEGIES = ["oldest", "importance"] as const;

interface ContextDialogProps {
  view: Conversation;
  meter: Meter;
  save: (settings: ChatSettings) => Promise<unknown>;
  onClose: () => void;
}

/** The full view of the meter, with the settings of the budget. */
export default function ContextDialog({ view, meter, save, onClose }: ContextDialogProps) {
  const { t, i18n } = useTranslation();
  const { values, set, bind } = useFields(view.settings.context ?? {});
  const { strategy = "oldest", summaries = false, trigger } = values;
  return (
    <FormDialog
      title={t("context.title")}
      save={() => save({ ...view.settings, context: values })}
      onClose={onClose}
    >
      <div className="rounded-card border bg-sunken p-4">
        <Usage view={view} meter={meter}>
          <dl className="grid gap-x-8 gap-y-1.5 sm:grid-cols-2">
            {SHARES.map(([name, shade]) => (
              <Fact
                key={name}
                name={
                  <>
                    <span className={`size-2 rounded-full ${shade}`} />
                    {t(`context.shares.${name}`)}
                  </>
                }
              >
                {meter[name].toLocaleString(i18n.language)}
              </Fact>
            ))}
          </dl>
        </Usage>
      </div>
      <div className="grid gap-5 sm:grid-cols-2">
        <NumberField
          name="maxTokens"
          label={t("context.maxTokens")}
          help={t("context.maxTokensHelp", { window: meter.window })}
          placeholder={t("tuning.auto")}
          min={1}
          value={values.maxTokens}
          onChange={(maxTokens) => set({ maxTokens })}
        />
        <NumberField
          name="keepRecent"
          label={t("context.keepRecent")}
          help={t("context.keepRecentHelp")}
          placeholder="4"
          min={1}
          value={values.keepRecent}
          onChange={(keepRecent) => set({ keepRecent })}
        />
      </div>
      <Segments
        label={t("context.strategy")}
        help={t(`context.strategyHelp.${strategy}`)}
        options={STRATEGIES.map((value) => ({ value, label: t(`context.strategies.${value}`) }))}
        value={strategy}
        onChange={(chosen) => set({ strategy: chosen })}
      />
      <Checkbox
        label={t("context.keepSystem")}
        help={t("context.keepSystemHelp")}
        checked={!values.dropSystem}
        onChange={(kept) => set({ dropSystem: !kept })}
      />
      <Checkbox
        label={t("context.summarise")}
        help={t("context.summariseHelp")}
        checked={summaries}
        onChange={(on) => set({ summaries: on })}
      />
      {summaries && (
        <div className="space-y-5 pl-6.5">
          <NumberField
            name="trigger"
            label={t("context.trigger")}
            placeholder="75"
            min={1}
            max={100}
            value={trigger && Math.round(trigger * 100)}
            onChange={(percent) => set({ trigger: percent && percent / 100 })}
          />
          <TextArea
            label={t("context.instructions")}
            placeholder={t("context.instructionsHint")}
            rows={2}
            {...bind("summaryInstructions")}
          />
        </div>
      )}
    </FormDialog>
  );
}
