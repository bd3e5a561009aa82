import { useMutation } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Task } from "@/api/types";
import { tasks } from "@/i18n/en/tasks";
import { cx } from "@/lib/cx";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { RemoveButton } from "@/ui/RemoveButton";
import { Rows } from "@/ui/Rows";
import { Skeleton } from "@/ui/Skeleton";
import { toast, toastError } from "@/ui/Toasts";
import { More } from "../conversations/Entries";
import { changeTask, deleteTask, type Tasks } from "./queries";
import { TaskDialog } from "./TaskDialog";

export function TaskList({ pages, items = [] }: Tasks) {
  const [edited, setEdited] = useState<Task>();
  return (
    <>
      {pages.isPending && <Skeleton />}
      {items.length > 0 && (
        <Rows>
          {items.map((task) => (
            <TaskRow key={task.id} task={task} onEdit={() => setEdited(task)} />
          ))}
        </Rows>
      )}
      <More pages={pages} />
      {edited && <TaskDialog task={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}

const tones = { low: undefined, medium: undefined, high: "waiting", urgent: "failed" } as const;

function TaskRow({ task, onEdit }: { task: Task; onEdit: () => void }) {
  const { t } = useTranslation(tasks);
  const { id, title, status, priority, due, assigneeName, conversationId } = task;
  const closed = status === "done" || status === "cancelled";
  const tick = useMutation({
    mutationFn: async (done: boolean) => {
      await changeTask(id, { status: done ? "done" : "open" });
      // It may have left the list.
      const undo = () => changeTask(id, { status }).catch(toastError);
      if (done) toast(t("tasks.finished"), { label: t("common.undo"), run: undo });
    },
    onError: toastError,
  });
  return (
    <li className="group flex items-start gap-3 pt-2 pr-2.5 pb-3.5 pl-4">
      <input
        type="checkbox"
        aria-label={t("tasks.tick", { title })}
        className="mt-2 size-4 shrink-0 accent-accent"
        checked={tick.isPending ? tick.variables : status === "done"}
        onChange={({ target }) => tick.mutate(target.checked)}
      />
      <div className="min-w-0 flex-1">
        <button
          type="button"
          dir="auto"
          onClick={onEdit}
          className={cx(
            "wrap-anywhere rounded-small py-1.5 text-left font-medium hover:underline",
            closed && "text-muted line-through",
          )}
        >
          {title}
        </button>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs/5">
          <Badge tone={closed ? undefined : tones[priority]}>{t(`tasks.priorities.${priority}`)}</Badge>
          {status !== "open" && <span>{t(`tasks.statuses.${status}`)}</span>}
          {due && <Due day={due} closed={closed} />}
          {assigneeName && <span className="truncate">{assigneeName}</span>}
        </div>
      </div>
      <div className="on-demand flex">
        {conversationId && (
          <Link
            to={`/c/${conversationId}`}
            aria-label={t("tasks.chat", { title })}
            title={t("inbox.open")}
            className="grid size-8 place-items-center rounded-control text-muted hover:bg-tint hover:text-ink"
          >
            <MessageSquare />
          </Link>
        )}
        <RemoveButton name={title} consequence={t("tasks.deleteText")} action={() => deleteTask(id)} />
      </div>
    </li>
  );
}

function Due({ day, closed }: { day: string; closed: boolean }) {
  const { t } = useTranslation(tasks);
  // With a time, it is read as the reader's own day and not as UTC's.
  const due = new Date(`${day}T00:00`).getTime();
  const today = new Date().setHours(0, 0, 0, 0);
  const date = formatDate(due);
  if (closed || due > today) return <span>{t("tasks.dueOn", { date })}</span>;
  if (due === today) return <span className="font-medium text-waiting">{t("tasks.dueToday")}</span>;
  return <span className="font-medium text-failed">{t("tasks.overdue", { date })}</span>;
}
