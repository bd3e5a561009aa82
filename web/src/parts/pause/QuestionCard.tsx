import { MessageCircleQuestion } from "lucide-react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Card, type PauseProps } from "./Card";
import { useDraft } from "./draft";
import { ReplyField } from "./ReplyField";
import { useAnswer } from "./useAnswer";

export function QuestionCard({ pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const [{ chosen = [], typed = "" }, change] = useDraft<{ chosen: number[]; typed: string }>(pause.id);
  const { message = "", options = [], multiple } = pause;
  const text = [...options.filter((_, index) => chosen.includes(index)), typed.trim()]
    .filter(Boolean)
    .join("\n");

  const actions = (
    <>
      <Button {...answer.button(false)} onClick={() => answer.send(false)}>
        {t("question.skip")}
      </Button>
      <Button type="submit" variant="primary" {...answer.button(true)} {...(!text && { disabled: true })}>
        {t("question.send")}
      </Button>
    </>
  );
  return (
    <Card
      pause={pause}
      label={t("question.label")}
      icon={MessageCircleQuestion}
      title={message}
      text={multiple ? t("question.multiple") : undefined}
      error={answer.error}
      onSubmit={() => text && answer.send(true, () => ({ text }))}
      actions={actions}
    >
      <div className="space-y-1.5">
        {options.map((option, index) => (
          <Choice
            // biome-ignore lint/suspicious/noArrayIndexKey: the options never change, and may repeat
            key={index}
            radio={multiple ? undefined : pause.id}
            checked={chosen.includes(index)}
            onChange={(on) => change({ chosen: toggled(multiple ? chosen : [], index, on) })}
          >
            {option}
          </Choice>
        ))}
        <ReplyField
          label={t(options.length > 0 ? "question.other" : "question.own")}
          value={typed}
          onChange={({ target }) => change({ typed: target.value })}
        />
      </div>
    </Card>
  );
}
