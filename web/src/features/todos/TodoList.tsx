import { Circle, CircleCheck, CircleDot, CircleMinus, type LucideIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Todo } from "@/api/types";
import { control } from "@/i18n/en/control";
import { cx } from "@/lib/cx";

const looks: Record<Todo["status"], { icon: LucideIcon; mark: string; text?: string }> = {
  pending: { icon: Circle, mark: "text-muted" },
  in_progress: { icon: CircleDot, mark: "text-accent", text: "font-medium" },
  completed: { icon: CircleCheck, mark: "text-done", text: "text-muted" },
  skipped: { icon: CircleMinus, mark: "text-muted", text: "text-muted line-through" },
};

export function TodoList({ todos }: { todos: Todo[] }) {
  const { t } = useTranslation(control);
  return (
    <ol className="space-y-2.5">
      {todos.map(({ text, status }, index) => {
        const look = looks[status];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step has no id, and holds no state
          <li key={index} className="flex gap-2.5">
            <look.icon
              role="img"
              aria-label={t(`todos.status.${status}`)}
              className={cx("mt-0.5", look.mark)}
            />
            <span dir="auto" className={cx("wrap-anywhere min-w-0", look.text)}>
              {text}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
