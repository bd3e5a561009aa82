import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { Button } from "./Button";
import { CopyButton } from "./CopyButton";
import { controlClasses } from "./Field";

interface ShownOnceProps {
  label: string;
  value: string;
  help: string;
  onDone: () => void;
}

/** Hands over a secret that the server will not show again. */
export function ShownOnce({ label, value, help, onDone }: ShownOnceProps) {
  const { t } = useTranslation();
  return (
    <div className="space-y-4">
      <p className="text-muted">{help}</p>
      <div className="flex items-center gap-2">
        <input
          readOnly
          // biome-ignore lint/a11y/noAutofocus: it replaces the form that had the focus
          autoFocus
          aria-label={label}
          value={value}
          onFocus={(event) => event.target.select()}
          className={cx(controlClasses, "h-9 font-mono")}
        />
        <CopyButton text={value} label={t("common.copy")} />
      </div>
      <div className="flex justify-end">
        <Button variant="primary" onClick={onDone}>
          {t("common.done")}
        </Button>
      </div>
    </div>
  );
}
