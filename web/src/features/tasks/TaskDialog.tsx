import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, itemsOf } from "@/api/client";
import type { Task } from "@/api/types";
import { tasks } from "@/i18n/en/tasks";
import { useFields } from "@/lib/useFields";
import { SelectField, TextArea, TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { ErrorNote } from "@/ui/Note";
import { useUser } from "../auth/session";
import { changeTask, createTask, type TaskFields } from "./queries";

const priorities = ["low", "medium", "high", "urgent"] as const;
const statuses = ["open", "in_progress", "done", "cancelled"] as const;

export function TaskDialog({ task, onClose }: { task?: Task; onClose: () => void }) {
  const { t } = useTranslation(tasks);
  const user = useUser();
  const people = useQuery({ queryKey: ["people"], queryFn: () => itemsOf(api.GET("/api/people")) });
  const { values, set, bind } = useFields<TaskFields>({
    title: task?.title ?? "",
    description: task?.description ?? "",
    priority: task?.priority ?? "medium",
    due: task?.due ?? "",
    assigneeId: task ? task.assigneeId : user.id,
    status: task?.status ?? "open",
  });
  // Only what was changed here, so that an agent's or a colleague's change to the rest stays.
  const changes = (old: Task) =>
    Object.fromEntries(
      Object.entries(values).filter(([name, value]) => old[name as keyof TaskFields] !== value),
    );
  return (
    <FormDialog
      title={t(task ? "tasks.edit" : "tasks.new")}
      save={() => (task ? changeTask(task.id, changes(task)) : createTask(values))}
      onClose={onClose}
    >
      <TextField label={t("tasks.name")} required autoComplete="off" {...bind("title")} />
      <TextArea label={t("tasks.description")} rows={3} {...bind("description")} />
      <div className="grid grid-cols-2 gap-x-3 gap-y-5">
        <SelectField
          label={t("tasks.priority")}
          name="priority"
          value={values.priority}
          onChange={({ target }) => set({ priority: priorities[target.selectedIndex] })}
        >
          {priorities.map((priority) => (
            <option key={priority} value={priority}>
              {t(`tasks.priorities.${priority}`)}
            </option>
          ))}
        </SelectField>
        <TextField label={t("tasks.due")} type="date" {...bind("due")} />
        <SelectField label={t("tasks.assignee")} {...bind("assigneeId")}>
          <option value="">{t("tasks.nobody")}</option>
          {people.data?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={t("tasks.status")}
          name="status"
          value={values.status}
          onChange={({ target }) => set({ status: statuses[target.selectedIndex] })}
        >
          {statuses.map((status) => (
            <option key={status} value={status}>
              {t(`tasks.statuses.${status}`)}
            </option>
          ))}
        </SelectField>
      </div>
      <ErrorNote error={people.error} onRetry={people.refetch} />
    </FormDialog>
  );
}
