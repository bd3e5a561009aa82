import { useMutation } from "@tanstack/react-query";
import { Activity, Play, RotateCw } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { Marks, Message } from "@/api/types";
import { cx } from "@/lib/cx";
import { formatCount, formatDuration } from "@/lib/format";
import { useRun } from "@/parts/run";
import { Button, IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { toastError } from "@/ui/Toasts";
import { Thumbs } from "../feedback/Thumbs";
import { useModelName } from "../providers/useModelName";
import { ActionsContext } from "./actions";
import { Kept, SentAt, Versions } from "./MessageMarks";
import { MessageMenu } from "./MessageMenu";
import { isOpen, shownStatus, textOf, usageOf, wayOn } from "./message";
import { useOpenPanel } from "./panel";
import { Regenerate } from "./Regenerate";

const lineClasses = "flex min-h-8 items-center gap-2 text-muted text-xs";

const dots: Partial<Record<Message["status"], string>> = {
  running: "animate-pulse bg-accent",
  waiting: "bg-waiting",
  completed: "bg-done",
  failed: "bg-failed",
};

export function Status({ status }: Pick<Message, "status">) {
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

interface FooterProps {
  message: Message;
  marks?: Marks;
  latest: boolean;
}

/** Says how far an answer has come and, once it has ended, what it took and what can be done with it. */
export function AnswerFooter({ message, marks, latest }: FooterProps) {
  const way = latest ? wayOn(message) : undefined;
  const actions = use(ActionsContext);
  const ended = !isOpen(message);
  return (
    <footer className="flex flex-wrap items-center gap-x-3 text-muted text-xs">
      <div className={cx(lineClasses, "min-w-0")}>
        {/* First, so that the arrows stay put however long the facts of each version are. */}
        {actions && <Versions message={message} marks={marks} actions={actions} className="-ml-1.5" />}
        {way && <GoOn way={way} />}
        <Status status={shownStatus(message)} />
        {ended && <Totals message={message} />}
      </div>
      {ended ? (
        <Actions message={message} marks={marks} latest={latest} />
      ) : (
        actions && <Inspect message={message} className="-ml-2" />
      )}
    </footer>
  );
}

function Totals({ message }: { message: Message }) {
  const { t } = useTranslation();
  const modelName = useModelName();
  const { input, output, model } = usageOf(message);
  const facts = [
    message.workedMs && formatDuration(message.workedMs),
    input + output > 0 && t("chat.tokens", { count: input + output, short: formatCount(input + output) }),
    model && modelName(model),
  ];
  return (
    <span className="-ml-1 truncate" title={model && t("chat.tokenSplit", { input, output })}>
      {facts.filter(Boolean).map((fact) => ` · ${fact}`)}
    </span>
  );
}

function Actions({ message, marks, latest }: FooterProps) {
  const { t } = useTranslation();
  const actions = use(ActionsContext);
  const text = textOf(message);
  const className = latest ? undefined : "on-demand";
  const shared = actions && { message, marks, actions, className };
  return (
    <div className="-ml-2 flex flex-wrap items-center">
      <Kept marks={marks} />
      {text && <CopyButton text={text} label={t("chat.copyAnswer")} className={className} />}
      {shared && (
        <>
          {/* An imported chat may start with an answer, which then has no question. */}
          {message.depth > 1 && !shared.actions.busy && <Regenerate {...shared} />}
          <Thumbs {...shared} />
          <Inspect message={message} className={className} />
          <MessageMenu {...shared} />
        </>
      )}
      <SentAt message={message} className={cx("ml-2", className)} />
    </div>
  );
}

function Inspect({ message, className }: { message: Message; className?: string }) {
  const { t } = useTranslation();
  const open = useOpenPanel();
  return (
    <IconButton
      icon={Activity}
      label={t("chat.inspect")}
      className={className}
      onClick={() => open({ kind: "inspector", messageId: message.id })}
    />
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
