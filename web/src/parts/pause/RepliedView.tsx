import { ClipboardPen, ListChecks, MessageCircleQuestion } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Call, Replied } from "@/api/types";
import { control } from "@/i18n/en/control";
import { recordOf } from "@/lib/record";
import { SurfaceView } from "../surface/SurfaceView";
import { isSecretName, MASK, maskText } from "../tool-call/secrets";

const icons = {
  question: MessageCircleQuestion,
  form: ClipboardPen,
  surface: ClipboardPen,
  plan: ListChecks,
};

/** What was asked and what was answered, or a surface that asked nothing. */
export default function RepliedView({ call }: { call: Call }) {
  const { t } = useTranslation(control);
  const { replied, surface } = call;
  const submitted = recordOf(replied?.answer.values);
  return (
    <fieldset
      aria-label={t(`replied.label.${replied?.kind ?? "shown"}`)}
      className="min-w-0 divide-y rounded-card border"
    >
      {surface !== undefined && (
        <div className="p-4">
          <SurfaceView key={String(Boolean(replied))} messages={surface} data={submitted.data} />
        </div>
      )}
      {replied && <Exchange replied={replied} call={call} />}
    </fieldset>
  );
}

function Exchange({ replied: { kind, message, answer }, call }: { replied: Replied; call: Call }) {
  const { t } = useTranslation(control);
  const Icon = icons[kind];
  const values = recordOf(answer.values);
  const outcome = () => {
    if (!answer.approved)
      return t(kind === "plan" && answer.text ? "replied.revision" : `replied.declined.${kind}`);
    return kind !== "question" && t(`replied.accepted.${kind}`, { action: values.action });
  };
  return (
    <div className="flex gap-2.5 px-3.5 py-2.5">
      <Icon className="mt-0.5 text-muted" />
      <div dir="auto" className="wrap-anywhere min-w-0 flex-1 space-y-1 whitespace-pre-line">
        {message && <p className="text-muted">{message}</p>}
        <p className="font-medium empty:hidden">{outcome()}</p>
        {answer.text && <p className={answer.approved ? "font-medium" : undefined}>{answer.text}</p>}
        {kind === "form" && <Values values={values} />}
        {kind === "plan" && call.todos && (
          <ol className="list-decimal space-y-0.5 pl-5 marker:text-muted">
            {call.todos.map(({ text, status }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the steps never move
              <li key={index}>{status === "skipped" ? <s className="text-muted">{text}</s> : text}</li>
            ))}
          </ol>
        )}
      </div>
    </div>
  );
}

function Values({ values }: { values: Record<string, unknown> }) {
  const { t } = useTranslation(control);
  const wordsOf = (value: unknown): string => {
    if (typeof value === "boolean") return t(value ? "replied.yes" : "replied.no");
    if (Array.isArray(value)) return value.map(wordsOf).join(", ");
    return maskText(typeof value === "string" ? value : JSON.stringify(value));
  };
  return (
    <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-0.5 empty:hidden">
      {Object.entries(values).map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd>{isSecretName(name) ? MASK : wordsOf(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
