import { useMutation } from "@tanstack/react-query";
import { Play, RotateCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Message } from "@/api/types";
import { cx } from "@/lib/cx";
import { formatCount, formatDuration } from "@/lib/format";
import { useRun } from "@/parts/run";
import { Button } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { toastError } from "@/ui/Toasts";
import { useModelName } from "../providers/useModelName";
import { isOpen, textOf, usageOf, wayOn } from "./message";

const lineClasses = "flex min-h-8 items-center gap-2 text-muted text-xs";

const dots: Partial<Record<Message["status"], string>> = {
  running: "animate-pulse bg-accent",
  waiting: "bg-waiting",
  completed: "bg-done",
  failed: "bg-failed",
};

function Status({ status }: Pick<Message, "status">) {
  const { t } = useTranslation();
  return (
    <>
      <span className={cx("size-1.5 shrink-0 rounded-full", dots[status] ?? "bg-muted")} />
      <span className="shrink-0">{t(`chat.status.${status}`)}</span>
    </>
  );
}

export function Working() {
  return (
    <p className={lineClasses}>
      <Status status="running" />
    </p>
  );
}

/** Says how far an answer has come and, once it has ended, what it took and the way on. */
export function AnswerFooter({ message, latest }: { message: Message; latest: boolean }) {
  const way = latest ? wayOn(message) : undefined;
  return (
    <footer className={lineClasses}>
      {way && <GoOn way={way} />}
      <Status status={message.status} />
      {!isOpen(message) && <Totals message={message} latest={latest} />}
    </footer>
  );
}

function Totals({ message, latest }: { message: Message; latest: boolean }) {
  const { t } = useTranslation();
  const modelName = useModelName();
  const { input, output, model } = usageOf(message);
  const text = textOf(message);
  const facts = [
    formatDuration(message.workedMs ?? 0),
    input + output > 0 && t("chat.tokens", { count: input + output, short: formatCount(input + output) }),
    model && modelName(model),
  ];
  return (
    <>
      <span className="-ml-1 truncate" title={t("chat.tokenSplit", { input, output })}>
        {facts.map((fact) => fact && ` · ${fact}`)}
      </span>
      {text && (
        <CopyButton text={text} label={t("chat.copyAnswer")} className={latest ? undefined : "on-demand"} />
      )}
    </>
  );
}

function GoOn({ way }: { way: "retry" | "continue" }) {
  const { t } = useTranslation();
  const retry = useMutation({ mutationFn: useRun().retry, onError: toastError });
  return (
    <Button
      small
      className="mr-1"
      icon={way === "retry" ? RotateCw : Play}
      busy={retry.isPending}
      onClick={() => retry.mutate()}
    >
      {t(`chat.${way}`)}
    </Button>
  );
}
