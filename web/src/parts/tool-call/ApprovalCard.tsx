import { useMutation } from "@tanstack/react-query";
import { ShieldAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { CallPart, Pause } from "@/api/types";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { useRun } from "../run";
import { Arguments } from "./Payload";

/** Asks whether a tool may run with exactly these arguments. */
export function ApprovalCard({ part: { call, text }, pause }: { part: CallPart; pause: Pause }) {
  const { t } = useTranslation();
  const run = useRun();
  const [reason, setReason] = useState<string>();
  const answer = useMutation({
    mutationFn: (approved: boolean) =>
      run.answer(pause.id, { approved, text: approved ? undefined : reason }),
  });
  const tool = call.tool ?? call.name;
  // The card stays until the run moves on, which may wait for other approvals.
  const answered = answer.isPending || answer.isSuccess;
  const stateOf = (approved: boolean) => ({
    busy: answered && answer.variables === approved,
    disabled: answered ? answer.variables !== approved : run.settling,
  });

  const actions = (
    <>
      {reason === undefined && (
        <Button
          variant="ghost"
          className="mr-auto -ml-2 px-2!"
          disabled={answered}
          onClick={() => setReason("")}
        >
          {t("approval.addReason")}
        </Button>
      )}
      <Button type="submit" {...stateOf(false)}>
        {t("approval.deny")}
      </Button>
      <Button variant="primary" {...stateOf(true)} onClick={() => answer.mutate(true)}>
        {t("approval.approve")}
      </Button>
    </>
  );
  return (
    <fieldset
      aria-label={t("approval.label", { tool })}
      className="min-w-0 rounded-card border border-waiting/35 bg-waiting-soft p-4"
    >
      <Form onSubmit={() => answer.mutate(false)} error={answer.error} actions={actions}>
        <div className="mb-3 space-y-3">
          <div className="flex gap-2.5">
            <ShieldAlert className="mt-0.5 text-waiting" />
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium">{t("approval.title", { tool })}</p>
              <p className="text-muted">{t("approval.text", { toolkit: call.toolkit })}</p>
              {pause.repeat && <p className="mt-1.5 font-medium text-waiting">{t("approval.repeat")}</p>}
            </div>
          </div>
          <Arguments text={text} whole />
          {reason !== undefined && (
            <TextField
              label={t("approval.reason")}
              help={t("approval.reasonHelp")}
              name="text"
              autoFocus
              value={reason}
              onChange={(event) => setReason(event.target.value)}
            />
          )}
        </div>
      </Form>
    </fieldset>
  );
}
