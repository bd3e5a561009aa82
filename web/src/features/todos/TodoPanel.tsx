import { ListChecks } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { View } from "@/api/types";
import { control } from "@/i18n/en/control";
import { Empty } from "@/ui/Empty";
import { SidePanel } from "@/ui/SidePanel";
import { TodoList } from "./TodoList";
import { progressOf, todosOf } from "./todos";

export default function TodoPanel({ view, onClose }: { view: View; onClose: () => void }) {
  const { t } = useTranslation(control);
  const { todos = [], plan } = todosOf(view.messages) ?? {};
  const { done, total } = progressOf(todos);
  return (
    <SidePanel title={t(plan ? "todos.plan" : "todos.title")} onClose={onClose}>
      {todos.length === 0 ? (
        <Empty icon={ListChecks} title={t("todos.none")} text={t("todos.noneText")} />
      ) : (
        <>
          <div className="mb-5 flex items-center gap-3 text-muted text-xs tabular-nums">
            <div className="h-1 flex-1 overflow-hidden rounded-full bg-tint">
              <div
                className="h-full bg-done transition-[width]"
                style={{ width: `${(100 * done) / Math.max(total, 1)}%` }}
              />
            </div>
            {t("todos.progress", { done, total })}
          </div>
          <TodoList todos={todos} />
        </>
      )}
    </SidePanel>
  );
}
