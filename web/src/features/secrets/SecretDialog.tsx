import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { connections } from "@/i18n/en/connections";
import { useFields } from "@/lib/useFields";
import { TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { type Secret, secretsQuery } from "./queries";

interface SecretDialogProps {
  /** Without an id, a secret is added, starting from the rest. */
  secret?: Partial<Secret>;
  onSaved?: (secret: Secret) => void;
  onClose: () => void;
}

export function SecretDialog({
  secret: { id, name = "", server = "" } = {},
  onSaved,
  onClose,
}: SecretDialogProps) {
  const { t } = useTranslation(connections);
  const { values: body, bind } = useFields({ name, server, value: "" });
  const save = async () => {
    const saved = await unwrap(
      id ? api.PUT("/api/secrets/{id}", { ...byId(id), body }) : api.POST("/api/secrets", { body }),
    );
    await refresh(secretsQuery);
    onSaved?.(saved);
  };
  return (
    <FormDialog title={id ? t("common.editNamed", { name }) : t("secrets.new")} save={save} onClose={onClose}>
      <TextField label={t("common.name")} required maxLength={100} autoComplete="off" {...bind("name")} />
      <TextField
        label={t("secrets.server")}
        help={t("secrets.serverHelp")}
        required
        autoComplete="off"
        inputMode="url"
        {...bind("server")}
      />
      <TextField
        label={t("secrets.value")}
        help={t("secrets.valueHelp")}
        type="password"
        autoComplete="new-password"
        required={!id}
        placeholder={id && t("kit.unchanged")}
        {...bind("value")}
      />
    </FormDialog>
  );
}
