import { useTranslation } from "react-i18next";
import type { Connection, Preset } from "@/api/types";
import type { Fields } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { TextField } from "@/ui/Field";

interface ConnectionFieldsProps {
  preset: Preset;
  fields: Fields<Connection>;
  /** Whether the server holds a key already. */
  hasKey?: boolean;
}

/** The fields that one kind of provider needs. */
export function ConnectionFields({ preset, fields: { values, set, bind }, hasKey }: ConnectionFieldsProps) {
  const { t } = useTranslation();
  const has = (field: Preset["fields"][number]) => preset.fields.includes(field);
  const needs = (field: Preset["fields"][number]) => preset.required.includes(field);

  const keyHelp = (
    <>
      {t(`models.keyHelp.${hasKey ? "kept" : keyHelpOf(preset)}`)}{" "}
      {preset.keyUrl && (
        <a href={preset.keyUrl} target="_blank" rel="noreferrer" className="text-accent underline">
          {t("models.getKey")}
        </a>
      )}
    </>
  );
  return (
    <>
      {has("baseUrl") && (
        <TextField
          label={t("common.address")}
          help={t("models.addressHelp")}
          type="url"
          required={needs("baseUrl")}
          {...bind("baseUrl")}
        />
      )}
      {has("project") && (
        <TextField
          label={t("models.project")}
          help={t("models.projectHelp")}
          required={needs("project")}
          {...bind("project")}
        />
      )}
      {has("region") && (
        <TextField
          label={t("models.region")}
          help={t("models.regionHelp")}
          required={needs("region")}
          {...bind("region")}
        />
      )}
      {preset.envKey && (
        <Checkbox
          label={t("models.useEnvKey", { name: preset.envKey })}
          help={t("models.useEnvKeyHelp")}
          checked={Boolean(values.envKey)}
          onChange={(on) => set({ envKey: on ? preset.envKey : undefined, apiKey: undefined })}
        />
      )}
      {has("apiKey") && !values.envKey && (
        <TextField
          label={t("models.apiKey")}
          help={keyHelp}
          type="password"
          // Anything else invites the browser to fill in the user's own password.
          autoComplete="new-password"
          required={needs("apiKey") && !hasKey}
          {...bind("apiKey")}
        />
      )}
    </>
  );
}

function keyHelpOf({ kind, required }: Preset) {
  if (kind === "bedrock" || kind === "vertex") return kind;
  return required.includes("apiKey") ? "required" : "optional";
}
