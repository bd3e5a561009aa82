import { ListChecks } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Card, Extra, type PauseProps } from "./Card";
import { useDraft } from "./draft";
import { ReplyField } from "./ReplyField";
import { useAnswer } from "./useAnswer";

interface Review {
  /** The steps that were reworded, by their place. */
  texts: Record<number, string>;
  skipped: number[];
  revising: boolean;
  revision: string;
}

export function PlanCard({ pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const [{ texts = {}, skipped = [], revising, revision = "" }, change] = useDraft<Review>(pause.id);
  const [switched, setSwitched] = useState(false);
  const proposed = pause.options ?? [];
  const steps = proposed.map((text, index) => ({
    text: texts[index]?.trim() || text,
    skip: skipped.includes(index),
  }));
  const ready = revising ? revision.trim() !== "" : steps.some(({ skip }) => !skip);

  const submit = () =>
    revising
      ? answer.send(false, () => ({ text: revision.trim() }))
      : answer.send(true, () => ({ values: JSON.stringify({ steps }) }));
  const toggle = () => {
    setSwitched(true);
    change({ revising: !revising });
  };

  const actions = (
    <>
      {!revising && (
        <Button {...answer.button(false)} onClick={() => answer.send(false)}>
          {t("common.cancel")}
        </Button>
      )}
      <Button
        type="submit"
        variant="primary"
        {...answer.button(!revising)}
        {...(!ready && { disabled: true })}
      >
        {t(revising ? "plan.send" : "plan.approve")}
      </Button>
    </>
  );
  return (
    <Card
      pause={pause}
      label={t("plan.label")}
      icon={ListChecks}
      title={pause.message || t("plan.label")}
      text={t("plan.text")}
      error={answer.error}
      onSubmit={() => ready && submit()}
      extras={
        <Extra disabled={answer.answered} onClick={toggle}>
          {t(revising ? "plan.back" : "plan.revise")}
        </Extra>
      }
      actions={actions}
    >
      <ol className="divide-y rounded-control border bg-raised">
        {proposed.map((text, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the steps never move
          <li key={index} className="flex items-start gap-1.5 py-1 pr-1 pl-3">
            <input
              type="checkbox"
              aria-label={t("plan.include", { step: index + 1 })}
              className="mt-2 size-4 shrink-0 accent-accent"
              disabled={revising}
              checked={!skipped.includes(index)}
              onChange={({ target }) => change({ skipped: toggled(skipped, index, !target.checked) })}
            />
            <textarea
              aria-label={t("plan.step", { step: index + 1 })}
              rows={1}
              dir="auto"
              readOnly={revising}
              maxLength={500}
              placeholder={text}
              value={texts[index] ?? text}
              className={cx(
                "field-sizing-content min-w-0 flex-1 resize-none rounded-small px-1.5 py-1.5 text-base/5 -outline-offset-1 not-read-only:hover:bg-tint sm:text-sm",
                skipped.includes(index) && "text-muted line-through",
              )}
              onChange={({ target }) =>
                change({ texts: { ...texts, [index]: target.value.replaceAll("\n", " ") } })
              }
              onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && event.preventDefault()}
            />
          </li>
        ))}
      </ol>
      {revising && (
        <ReplyField
          label={t("plan.revision")}
          autoFocus={switched}
          value={revision}
          onChange={({ target }) => change({ revision: target.value })}
        />
      )}
    </Card>
  );
}
