import { useTranslation } from "react-i18next";
import type { AgentSpec } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup, NumberField, TextField } from "@/ui/Field";
import { ModelSelect } from "../providers/ModelSelect";
import type { AgentDraft } from "./useDraft";

const switches = ["planFirst", "todos", "memory", "turnSummary"] as const;

export function BehaviourFields({ draft: { values, set } }: { draft: AgentDraft }) {
  const { t } = useTranslation(editor);
  const check = values.selfCheck ?? {};
  const setCheck = (change: AgentSpec["selfCheck"]) => set({ selfCheck: { ...check, ...change } });
  return (
    <FieldGroup label={t("behaviour")}>
      {switches.map((name) => (
        <Checkbox
          key={name}
          label={t(`switches.${name}`)}
          help={t(`switches.help.${name}`)}
          checked={values[name] ?? false}
          onChange={(on) => set({ [name]: on })}
        />
      ))}
      <Checkbox
        label={t("switches.selfCheck")}
        help={t("switches.help.selfCheck")}
        checked={check.enabled ?? false}
        onChange={(enabled) => setCheck({ enabled })}
      />
      {check.enabled && (
        <div className="ml-6.5 space-y-4 pt-1">
          <div className="grid gap-4 sm:grid-cols-[1fr_8rem]">
            <ModelSelect
              name="judge"
              label={t("check.judge")}
              blank={t("check.noJudge")}
              value={check.judge ?? ""}
              onChange={({ target }) => setCheck({ judge: target.value })}
            />
            <NumberField
              name="rounds"
              label={t("check.rounds")}
              placeholder="2"
              min={0}
              max={5}
              value={check.rounds}
              onChange={(rounds) => setCheck({ rounds })}
            />
          </div>
          <TextField
            name="requiredTools"
            label={t("check.required")}
            help={t("check.requiredHelp")}
            defaultValue={check.requiredTools?.join(", ")}
            onChange={({ target }) =>
              setCheck({ requiredTools: target.value.split(/[\s,]+/).filter(Boolean) })
            }
          />
        </div>
      )}
    </FieldGroup>
  );
}
