import { useTranslation } from "react-i18next";
import type { Rule } from "@/api/types";
import { rules } from "@/i18n/en/rules";
import { toggled, useFields } from "@/lib/useFields";
import { Advanced } from "@/ui/Advanced";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup, TextArea, TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { levels, replace } from "./queries";
import { Trial } from "./Trial";

export function RuleDialog({ rule, onClose }: { rule?: Rule; onClose: () => void }) {
  const { t } = useTranslation(rules);
  const { values, set, bind } = useFields<Rule>(
    rule ?? { name: "", tools: "", risks: [], condition: "", message: "" },
  );
  const risks = values.risks ?? [];
  return (
    <FormDialog
      title={t(rule ? "rules.edit" : "rules.add")}
      save={() => replace("rules", rule, values)}
      onClose={onClose}
    >
      <p className="-mt-2 text-muted">{t("rules.needsOne")}</p>
      <TextField label={t("common.name")} required autoComplete="off" {...bind("name")} />
      <TextField label={t("rules.tools")} help={t("rules.toolsHelp")} spellCheck={false} {...bind("tools")} />
      <FieldGroup label={t("rules.risks")}>
        <div className="flex flex-wrap gap-x-5">
          {levels.map((level) => (
            <Checkbox
              key={level}
              label={t(`levels.${level}`)}
              checked={risks.includes(level)}
              onChange={(on) => set({ risks: toggled(risks, level, on) })}
            />
          ))}
        </div>
        <p className="text-muted text-xs/5">{t("rules.risksHelp")}</p>
      </FieldGroup>
      <TextArea
        label={t("rules.condition")}
        help={t("rules.conditionHelp")}
        code
        rows={2}
        placeholder="args.amount > 500"
        {...bind("condition")}
      />
      <TextField label={t("rules.message")} help={t("rules.messageHelp")} {...bind("message")} />
      <Advanced label={t("trial.title")}>
        <Trial rule={values} />
      </Advanced>
    </FormDialog>
  );
}
