import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { Button } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { Scrollable } from "@/ui/Scrollable";

const FIRST_CHARACTERS = 10_000;

interface PayloadProps {
  label: string;
  text: string;
  /** Shows all of it at once. Otherwise it comes in steps, because it may be megabytes long. */
  whole?: boolean;
  /** A button beside Copy. */
  action?: ReactNode;
}

/** Text that went to a tool or came from one. */
export function Payload({ label, text, whole, action }: PayloadProps) {
  const { t } = useTranslation(control);
  const [limit, setLimit] = useState(whole ? Number.POSITIVE_INFINITY : FIRST_CHARACTERS);
  return (
    <figure aria-label={label} className="overflow-hidden rounded-control border bg-sunken">
      <div className="flex items-center pl-3 text-muted text-xs">
        <span className="mr-auto truncate">{label}</span>
        {action}
        <CopyButton
          text={text}
          label={t("tool.copy", { what: label.toLowerCase() })}
          className="-outline-offset-2"
        />
      </div>
      <Scrollable className="max-h-72">
        <pre className="wrap-anywhere whitespace-pre-wrap px-3 pb-2.5 text-code">{text.slice(0, limit)}</pre>
      </Scrollable>
      {text.length > limit && (
        <div className="flex items-center justify-between border-t pl-3 text-muted text-xs">
          {t("tool.partly", { shown: limit, total: text.length })}
          <Button small variant="ghost" className="-outline-offset-2" onClick={() => setLimit(limit * 4)}>
            {t("common.showMore")}
          </Button>
        </div>
      )}
    </figure>
  );
}
