import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { toggled } from "@/lib/useFields";
import { Advanced } from "@/ui/Advanced";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup, NumberField, TextArea, TextField } from "@/ui/Field";
import { type AgentDraft, DEFAULT_STEP_LIMIT } from "./useDraft";

const kinds = ["image", "document", "spreadsheet", "text", "other"] as const;
const slots = [0, 1, 2];

/** The fields that an agent can do without. */
export function MoreFields({ draft: { values, set, bind } }: { draft: AgentDraft }) {
  const { t } = useTranslation(editor);
  const starters = slots.map((slot) => values.starters?.[slot] ?? "");
  const accepted = kinds.filter((kind) => !values.attachments?.length || values.attachments.includes(kind));
  const accept = (list: typeof accepted) =>
    set({ attachments: list.length === kinds.length ? undefined : list.length > 0 ? list : ["none"] });
  return (
    <div className="space-y-2">
      <Advanced label={t("page")}>
        <TextArea
          label={t("greeting")}
          help={t("greetingHelp")}
          rows={2}
          maxLength={1000}
          {...bind("greeting")}
        />
        {slots.map((slot) => (
          <TextField
            key={slot}
            name="starters"
            label={t("starter", { number: slot + 1 })}
            help={slot === 0 && t("starterHelp")}
            maxLength={1000}
            value={starters[slot]}
            onChange={({ target }) => set({ starters: starters.with(slot, target.value) })}
          />
        ))}
        <Checkbox
          label={t("primary")}
          help={t("primaryHelp")}
          checked={values.primary ?? true}
          onChange={(primary) => set({ primary })}
        />
      </Advanced>
      <Advanced label={t("limits")}>
        <NumberField
          label={t("stepLimit")}
          help={t("stepLimitHelp")}
          name="stepLimit"
          required
          min={0}
          max={999}
          value={values.stepLimit}
          onChange={(stepLimit = DEFAULT_STEP_LIMIT) => set({ stepLimit })}
        />
        <FieldGroup label={t("attachments.label")}>
          {kinds.map((kind) => (
            <Checkbox
              key={kind}
              label={t(`attachments.${kind}`)}
              checked={accepted.includes(kind)}
              onChange={(on) => accept(toggled(accepted, kind, on))}
            />
          ))}
        </FieldGroup>
      </Advanced>
    </div>
  );
}
