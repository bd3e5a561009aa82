import { ClipboardPen, ExternalLink } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { Button } from "@/ui/Button";
import { Card, type PauseProps } from "./Card";
import { useDraft } from "./draft";
import { type Entries, fieldsOf } from "./fields";
import { checkedValues, SchemaFields } from "./SchemaFields";
import { useAnswer } from "./useAnswer";

/** A toolkit's own request for input: fields, or a page on another site. */
export function FormCard({ part: { call }, pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const fields = useMemo(() => fieldsOf(pause.schema), [pause.schema]);
  const secret = fields.filter((field) => field.secret).map(({ name }) => name);
  const [{ entries = {} }, change] = useDraft<{ entries: Entries }>(pause.id, secret);
  const toolkit = call.toolkit ?? call.name;

  const actions = (
    <>
      <Button {...answer.button(false)} onClick={() => answer.send(false)}>
        {t("form.decline")}
      </Button>
      <Button type="submit" variant="primary" {...answer.button(true)}>
        {t(pause.url ? "form.finished" : "form.submit")}
      </Button>
    </>
  );
  return (
    <Card
      pause={pause}
      label={t("form.label", { toolkit })}
      icon={ClipboardPen}
      title={t(pause.url ? "form.titleElsewhere" : "form.title", { toolkit })}
      text={pause.message}
      error={answer.error}
      onSubmit={() =>
        answer.send(true, () => ({ values: pause.url ? undefined : checkedValues(fields, entries) }))
      }
      actions={actions}
    >
      {pause.url ? (
        <Elsewhere address={pause.url} />
      ) : (
        <SchemaFields
          fields={fields}
          entries={entries}
          onChange={(changed) => change({ entries: changed })}
        />
      )}
    </Card>
  );
}

/** Shows where a link leads before it is followed. The parsed host spells look-alike letters as Punycode. */
function Elsewhere({ address }: { address: string }) {
  const { t } = useTranslation(control);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return <p className="text-failed">{t("form.badAddress")}</p>;
  return (
    <a
      href={url.href}
      target="_blank"
      rel="noopener noreferrer"
      className="flex items-center gap-3 rounded-control border border-edge bg-raised px-3 py-2 hover:bg-tint"
    >
      <span className="wrap-anywhere min-w-0 flex-1">
        <span className="block font-medium">{t("form.open", { host: url.host })}</span>
        <span className="line-clamp-2 text-muted text-xs/5">{url.href}</span>
      </span>
      <ExternalLink className="text-muted" />
    </a>
  );
}
