import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "@/api/error";
import { cx } from "@/lib/cx";
import { Button } from "./Button";

const tones = {
  info: { icon: Info, box: "bg-sunken", mark: "text-muted" },
  done: { icon: CircleCheck, box: "bg-sunken", mark: "text-done" },
  waiting: { icon: TriangleAlert, box: "border-waiting/30 bg-waiting-soft", mark: "text-waiting" },
  failed: { icon: CircleAlert, box: "border-failed/25 bg-failed-soft", mark: "text-failed" },
};

interface NoteProps {
  tone?: keyof typeof tones;
  role?: "alert" | "status";
  action?: ReactNode;
  children: ReactNode;
}

/** A boxed remark, with the way on beside it. */
export function Note({ tone = "info", role, action, children }: NoteProps) {
  const { icon: Icon, box, mark } = tones[tone];
  return (
    <div
      role={role}
      className={cx(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-card border px-3.5 py-2.5 text-left text-sm",
        box,
      )}
    >
      <div className="flex min-w-0 grow basis-56 gap-2.5">
        <Icon className={cx("mt-0.5", mark)} />
        <div className="wrap-anywhere min-w-0 whitespace-pre-line">{children}</div>
      </div>
      {action}
    </div>
  );
}

export function ErrorNote({ error, onRetry }: { error: Error | null; onRetry?: () => void }) {
  const { t } = useTranslation();
  if (!error) return null;
  const retry = onRetry && (
    <Button small onClick={() => onRetry()}>
      {t("common.tryAgain")}
    </Button>
  );
  return (
    <Note tone="failed" role="alert" action={retry}>
      {describeError(error)}
    </Note>
  );
}
