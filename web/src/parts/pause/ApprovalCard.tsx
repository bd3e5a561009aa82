import { ShieldAlert } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { TextField } from "@/ui/Field";
import { Arguments } from "../tool-call/Arguments";
import { membersOf } from "../tool-call/json";
import { Card, Extra, type PauseProps } from "./Card";
import { useDraft } from "./draft";
import { type Entries, fieldsOf } from "./fields";
import { checkedValues, SchemaFields } from "./SchemaFields";
import { useAnswer } from "./useAnswer";

/** Asks whether a tool may run with exactly these arguments, or with the approver's own. */
export function ApprovalCard({ part: { call, text }, pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const given = call.edited || text || "{}";
  const fields = useMemo(() => fieldsOf(pause.schema, membersOf(given)), [pause.schema, given]);
  const secret = fields.filter((field) => field.secret).map(({ name }) => name);
  const [{ edits, reason }, change] = useDraft<{ edits: Entries; reason: string }>(pause.id, secret);
  // Not part of the draft: it is given only by someone who is looking at it.
  const [restOfTurn, setRestOfTurn] = useState(false);
  const [askedReason, setAskedReason] = useState(false);
  const tool = call.tool ?? call.name;
  const risk = pause.risk ?? "write";

  const deny = () => answer.send(false, () => ({ text: reason || undefined }));
  const approve = () =>
    answer.send(true, () => ({
      values: edits && Object.keys(edits).length > 0 ? checkedValues(fields, edits) : undefined,
      restOfTurn: restOfTurn || undefined,
    }));

  const extras = (
    <>
      {fields.length > 0 && (
        <Extra disabled={answer.answered} onClick={() => change({ edits: edits ? undefined : {} })}>
          {t(edits ? "approval.discard" : "approval.edit")}
        </Extra>
      )}
      {!edits && reason === undefined && (
        <Extra
          disabled={answer.answered}
          onClick={() => {
            setAskedReason(true);
            change({ reason: "" });
          }}
        >
          {t("approval.addReason")}
        </Extra>
      )}
    </>
  );
  const actions = (
    <>
      <Button {...answer.button(false)} onClick={deny}>
        {t("approval.deny")}
      </Button>
      <Button
        variant="primary"
        type={edits ? "submit" : "button"}
        {...answer.button(true)}
        onClick={edits ? undefined : approve}
      >
        {t("approval.approve")}
      </Button>
    </>
  );
  return (
    <Card
      pause={pause}
      label={t("approval.label", { tool })}
      icon={ShieldAlert}
      title={t("approval.title", { tool })}
      text={t(`approval.text.${risk}`, { toolkit: call.toolkit })}
      badges={
        <>
          {pause.sensitive && <Badge tone="waiting">{t("approval.sensitive")}</Badge>}
          <Badge tone={risk === "destructive" ? "failed" : undefined}>{t(`risk.${risk}`)}</Badge>
        </>
      }
      error={answer.error}
      // Enter approves from an edited argument, and denies from the reason.
      onSubmit={() => (edits ? approve() : reason !== undefined && deny())}
      extras={extras}
      actions={actions}
    >
      {(pause.sensitive || pause.message) && (
        <p className="wrap-anywhere whitespace-pre-line border-waiting border-l-2 pl-3">
          {pause.message || t("approval.policy")}
        </p>
      )}
      {pause.repeat && <p className="font-medium text-waiting">{t("approval.repeat")}</p>}
      {edits ? (
        <SchemaFields fields={fields} entries={edits} onChange={(entries) => change({ edits: entries })} />
      ) : (
        <Arguments text={given} whole />
      )}
      {!edits && reason !== undefined && (
        <TextField
          label={t("approval.reason")}
          help={t("approval.reasonHelp")}
          name="text"
          autoFocus={askedReason}
          value={reason}
          onChange={({ target }) => change({ reason: target.value })}
        />
      )}
      {pause.restOfTurn && (
        <Checkbox label={t("approval.restOfTurn")} checked={restOfTurn} onChange={setRestOfTurn} />
      )}
    </Card>
  );
}
