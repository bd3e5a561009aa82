import { useTranslation } from "react-i18next";
import type { Override } from "@/api/types";
import { rules } from "@/i18n/en/rules";
import { useFields } from "@/lib/useFields";
import { TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { LevelPicker } from "./LevelPicker";
import { replace } from "./queries";

export function OverrideDialog({ override, onClose }: { override?: Override; onClose: () => void }) {
  const { t } = useTranslation(rules);
  const { values, set, bind } = useFields<Override>(override ?? { tools: "", risk: "destructive" });
  return (
    <FormDialog
      title={t(override ? "overrides.edit" : "overrides.add")}
      save={() => replace("overrides", override, values)}
      onClose={onClose}
    >
      <TextField
        label={t("rules.tools")}
        help={t("rules.toolsHelp")}
        required
        spellCheck={false}
        {...bind("tools")}
      />
      <LevelPicker value={values.risk} onChange={(risk) => set({ risk })} />
    </FormDialog>
  );
}
