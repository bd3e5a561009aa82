import { CircleCheck, ListChecks } from "lucide-react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { progressOf, type TodoState } from "./todos";

interface TodoChipProps extends TodoState {
  open: boolean;
  onToggle: () => void;
}

/** How far the work has come, above the composer. */
export default function TodoChip({ todos, plan, open, onToggle }: TodoChipProps) {
  const { t } = useTranslation(control);
  const { done, total } = progressOf(todos);
  const current = todos.find(({ status }) => status === "in_progress");
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onToggle}
      className="flex h-8 max-w-full items-center gap-2 rounded-full border bg-raised px-3 text-xs hover:bg-tint aria-expanded:bg-tint"
    >
      {done === total ? <CircleCheck className="text-done" /> : <ListChecks className="text-muted" />}
      <span className="shrink-0 font-medium tabular-nums">
        {t("todos.chip", { name: t(plan ? "todos.plan" : "todos.title"), done, total })}
      </span>{" "}
      {current && <span className="truncate text-muted">{current.text}</span>}
    </button>
  );
}
