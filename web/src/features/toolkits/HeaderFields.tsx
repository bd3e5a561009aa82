import { Plus, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { connections } from "@/i18n/en/connections";
import { Button, IconButton } from "@/ui/Button";
import { FieldGroup, TextField } from "@/ui/Field";

export interface Header {
  name: string;
  value: string;
}

interface HeaderFieldsProps {
  headers: Header[];
  /** The names whose values the server holds already. */
  stored: string[];
  onChange: (headers: Header[]) => void;
}

export function HeaderFields({ headers, stored, onChange }: HeaderFieldsProps) {
  const { t } = useTranslation(connections);
  return (
    <FieldGroup label={t("kit.headers")} help={t("kit.headersHelp")}>
      {headers.map((header, index) => {
        const kept = stored.includes(header.name);
        const set = (change: Partial<Header>) => onChange(headers.with(index, { ...header, ...change }));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is its position, and its name is being typed
          <div key={index} className="grid grid-cols-[1fr_1fr_auto] items-start gap-2">
            <TextField
              label={t("kit.headerName")}
              name={`headers[${index}].name`}
              required
              autoComplete="off"
              value={header.name}
              onChange={(event) => set({ name: event.target.value })}
            />
            <TextField
              label={t("kit.headerValue")}
              name={`headers[${index}].value`}
              type="password"
              autoComplete="new-password"
              required={!kept}
              placeholder={kept ? t("kit.unchanged") : undefined}
              value={header.value}
              onChange={(event) => set({ value: event.target.value })}
            />
            <IconButton
              icon={X}
              label={t("kit.removeHeader")}
              className="mt-7"
              onClick={() => onChange(headers.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Button
        small
        icon={Plus}
        onClick={() => onChange([...headers, { name: headers.length ? "" : "Authorization", value: "" }])}
      >
        {t("kit.addHeader")}
      </Button>
    </FieldGroup>
  );
}
