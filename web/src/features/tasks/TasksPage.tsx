import { Plus, SquareCheckBig } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { tasks } from "@/i18n/en/tasks";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Empty } from "@/ui/Empty";
import { Segments } from "@/ui/Segments";
import { DocumentPage } from "../shell/Page";
import { type Filter, useTasks } from "./queries";
import { TaskDialog } from "./TaskDialog";
import { TaskList } from "./TaskList";

const statuses = ["active", "done", "cancelled", undefined] as const;

export default function TasksPage() {
  const { t } = useTranslation(tasks);
  const [filter, setFilter] = useState<Filter>({ status: "active", mine: false });
  const [adding, setAdding] = useState(false);
  const list = useTasks(filter);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t("tasks.new")}
    </Button>
  );
  return (
    <DocumentPage title={t("shell.tasks")} action={add}>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="w-full sm:w-88 [&_legend]:sr-only">
          <Segments<Filter["status"]>
            label={t("tasks.show")}
            options={statuses.map((value) => ({ value, label: t(`tasks.filter.${value ?? "all"}`) }))}
            value={filter.status}
            onChange={(status) => setFilter({ ...filter, status })}
          />
        </div>
        <Checkbox
          label={t("tasks.mine")}
          checked={filter.mine}
          onChange={(mine) => setFilter({ ...filter, mine })}
        />
      </div>
      {list.items?.length === 0 && (
        <Empty icon={SquareCheckBig} title={t("tasks.none")} text={t("tasks.noneText")} />
      )}
      <TaskList {...list} />
      {adding && <TaskDialog onClose={() => setAdding(false)} />}
    </DocumentPage>
  );
}
