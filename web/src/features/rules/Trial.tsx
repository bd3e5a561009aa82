import { useMutation } from "@tanstack/react-query";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { Rule } from "@/api/types";
import { rules } from "@/i18n/en/rules";
import { isComposing } from "@/lib/keys";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { TextArea, TextField } from "@/ui/Field";
import { ErrorNote, Note } from "@/ui/Note";
import { type Level, LevelPicker } from "./LevelPicker";

/** Tries a rule, saved or not, on a made-up call. Nothing runs. */
export function Trial({ rule }: { rule: Rule }) {
  const { t } = useTranslation(rules);
  const { values, set, bind } = useFields({ toolkit: "", tool: "", risk: "write" as Level, arguments: "{}" });
  const asked = { rule, ...values };
  const trial = useMutation({
    mutationFn: (body: typeof asked) => unwrap(api.POST("/api/rules/test", { body })),
  });
  // An outcome is shown only beside the rule and the call that had it.
  const { data, error = null } = JSON.stringify(trial.variables) === JSON.stringify(asked) ? trial : {};

  // Enter would save the rule.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    trial.mutate(asked);
  };
  return (
    <div className="space-y-4 rounded-card border p-4">
      <div className="grid grid-cols-2 gap-3">
        <TextField label={t("trial.toolkit")} placeholder="crm" onKeyDown={onKeyDown} {...bind("toolkit")} />
        <TextField
          label={t("trial.tool")}
          placeholder="issue_refund"
          onKeyDown={onKeyDown}
          {...bind("tool")}
        />
      </div>
      <LevelPicker value={values.risk} onChange={(risk) => set({ risk })} />
      <TextArea label={t("trial.arguments")} code rows={2} {...bind("arguments")} />
      <Button busy={trial.isPending} onClick={() => trial.mutate(asked)}>
        {t("trial.run")}
      </Button>
      {data && (
        <Note role="status" tone={data.matches ? "waiting" : "info"}>
          <p>{t(data.matches ? "trial.matches" : "trial.misses")}</p>
          {data.problem && <p className="text-muted">{data.problem}</p>}
        </Note>
      )}
      <ErrorNote error={error} />
    </div>
  );
}
