import { t } from "i18next";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ApiError } from "@/api/error";
import { control } from "@/i18n/en/control";
import { listOf } from "@/lib/record";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup, SelectField, TextArea, TextField } from "@/ui/Field";
import { holdsSecret } from "../tool-call/secrets";
import { type Entries, entryOf, type Field, valuesOf } from "./fields";

/** Gives the form as JSON, or throws what is wrong in the way that the server would say it. */
export function checkedValues(fields: Field[], entries: Entries): string {
  const { json, broken } = valuesOf(fields, entries);
  if (!broken) return json;
  const message = t("pause.notJson", { ns: control });
  throw new ApiError(422, { detail: message, errors: [{ location: `values.${broken.name}`, message }] });
}

interface SchemaFieldsProps {
  fields: Field[];
  entries: Entries;
  onChange: (entries: Entries) => void;
}

export function SchemaFields({ fields, entries, onChange }: SchemaFieldsProps) {
  return (
    <div className="space-y-4">
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          entry={entryOf(field, entries)}
          onChange={(entry) => onChange({ ...entries, [field.name]: entry })}
        />
      ))}
    </div>
  );
}

const inputTypes: Record<string, string> = { email: "email", uri: "url", date: "date" };
const numberOf = (value: unknown) => (typeof value === "number" ? value : undefined);

function Control({
  field,
  entry,
  onChange,
}: {
  field: Field;
  entry: string;
  onChange: (entry: string) => void;
}) {
  const { t } = useTranslation(control);
  const { name, kind, help, required, options, schema } = field;
  // Decided once, so that a control does not change under the keyboard.
  const [masked, setMasked] = useState(() => entry !== "" && (field.secret || holdsSecret(name, entry)));
  const [long] = useState(entry.length > 80 || entry.includes("\n"));
  const label = required || kind === "boolean" ? field.label : t("pause.optional", { label: field.label });
  const bound = {
    label,
    name,
    help,
    required: required && field.given !== '""',
    value: entry,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };

  if (kind === "boolean") {
    return (
      <Checkbox
        label={label}
        help={help}
        checked={entry === "true"}
        onChange={(on) => onChange(String(on))}
      />
    );
  }
  if (kind === "choices") {
    const chosen = listOf(JSON.parse(entry || "[]")).map((value) => JSON.stringify(value));
    return (
      <FieldGroup label={label} help={help}>
        {options.map(({ value, label }) => (
          <Checkbox
            key={value}
            label={label}
            checked={chosen.includes(value)}
            onChange={(on) => onChange(`[${toggled(chosen, value, on)}]`)}
          />
        ))}
      </FieldGroup>
    );
  }
  if (kind === "choice") {
    return (
      <SelectField {...bound}>
        <option value="">{t(required ? "pause.choose" : "common.none")}</option>
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </SelectField>
    );
  }
  if (masked) {
    return (
      <FieldGroup label={label} help={t("secrets.held")}>
        <Button small onClick={() => setMasked(false)}>
          {t("secrets.edit")}
        </Button>
      </FieldGroup>
    );
  }
  if (kind === "json" || long) {
    const json = kind === "json";
    const rows = Math.min(entry.split("\n").length + 1, 10);
    return <TextArea {...bound} code={json} help={help ?? (json && t("pause.json"))} rows={rows} />;
  }
  if (kind === "number") {
    const step = schema.type === "integer" ? 1 : "any";
    return (
      <TextField
        {...bound}
        type="number"
        step={step}
        min={numberOf(schema.minimum)}
        max={numberOf(schema.maximum)}
      />
    );
  }
  return (
    <TextField
      {...bound}
      type={field.secret && !field.given ? "password" : inputTypes[String(schema.format)]}
      autoComplete="off"
      minLength={numberOf(schema.minLength)}
      maxLength={numberOf(schema.maxLength)}
    />
  );
}
