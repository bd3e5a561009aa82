import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import { connections } from "@/i18n/en/connections";
import type { Fields } from "@/lib/useFields";
import { Advanced } from "@/ui/Advanced";
import { Button } from "@/ui/Button";
import { SelectField, TextField } from "@/ui/Field";
import { ErrorNote } from "@/ui/Note";
import { Segments } from "@/ui/Segments";
import { callbackPath } from "../integrations/way";
import { secretsQuery } from "../secrets/queries";
import { SecretDialog } from "../secrets/SecretDialog";
import type { Draft } from "./draft";

interface Props {
  fields: Fields<Draft>;
  /** The client id whose secret the server holds already. */
  savedClient?: string;
}

export function SignInFields({ fields, savedClient }: Props) {
  const { t } = useTranslation(connections);
  const { kind, signIn, preset } = fields.values;
  const database = kind === "sql";
  const options: { value: Draft["signIn"]; label: string }[] = [
    { value: "none", label: t(database ? "signIn.inAddress" : "signIn.none") },
    { value: "secret", label: t("signIn.secret") },
    { value: "oauth", label: t("signIn.oauth") },
  ];
  const app = <AppFields fields={fields} savedClient={savedClient} />;
  return (
    <>
      <Segments
        label={t(database ? "signIn.password" : "signIn.title")}
        help={signIn === "none" ? undefined : t(`signIn.help.${signIn}`)}
        options={database ? options.slice(0, 2) : options}
        value={signIn}
        onChange={(signIn) => fields.set({ signIn })}
      />
      {signIn === "secret" && <SecretFields fields={fields} />}
      {signIn === "oauth" &&
        (kind === "openapi" || preset === "slack" || savedClient ? (
          app
        ) : (
          <Advanced label={t("signIn.ownApp")}>
            <p className="text-muted text-xs/5">{t("signIn.ownAppHelp")}</p>
            {app}
          </Advanced>
        ))}
    </>
  );
}

/** Gives an address's scheme, host and port. URL's own origin knows no databases. */
function serverOf(address: string): string {
  if (!URL.canParse(address)) return "";
  const { protocol, host } = new URL(address);
  return `${protocol}//${host}`;
}

function SecretFields({ fields: { values, set, bind } }: Props) {
  const { t } = useTranslation(connections);
  const secrets = useQuery(secretsQuery);
  const [adding, setAdding] = useState(false);
  return (
    <>
      <div className="grid grid-cols-[1fr_auto] items-start gap-2">
        <SelectField label={t("signIn.which")} required {...bind("secretId")} name="secret.id">
          <option value="">{t("signIn.choose")}</option>
          {secrets.data?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <Button icon={Plus} className="mt-6.5" onClick={() => setAdding(true)}>
          {t("secrets.new")}
        </Button>
      </div>
      <ErrorNote error={secrets.error} onRetry={secrets.refetch} />
      {values.kind !== "sql" && (
        <div className="grid gap-x-2 gap-y-5 sm:auto-cols-fr sm:grid-flow-col">
          <SelectField
            label={t("signIn.as")}
            name="secret.as"
            value={values.secretAs}
            onChange={(event) => set({ secretAs: event.target.value as Draft["secretAs"] })}
          >
            {(["bearer", "basic", "header"] as const).map((as) => (
              <option key={as} value={as}>
                {t(`signIn.asOptions.${as}`)}
              </option>
            ))}
          </SelectField>
          {values.secretAs === "header" && (
            <TextField
              label={t("signIn.headerName")}
              required
              placeholder="X-API-Key"
              {...bind("secretHeader")}
              name="secret.header"
            />
          )}
        </div>
      )}
      {adding && (
        <SecretDialog
          secret={{ name: values.name, server: serverOf(values.url) }}
          onSaved={({ id }) => set({ secretId: id })}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

function AppFields({ fields: { values, bind }, savedClient }: Props) {
  const { t } = useTranslation(connections);
  const described = values.kind === "openapi";
  return (
    <>
      <TextField
        label={t("signIn.redirect")}
        help={t("signIn.redirectHelp")}
        name="redirect"
        readOnly
        value={addressOf(callbackPath)}
        onFocus={(event) => event.target.select()}
      />
      <div className="grid gap-x-2 gap-y-5 sm:grid-cols-2">
        <TextField
          label={t("signIn.clientId")}
          required={described || values.preset === "slack"}
          autoComplete="off"
          {...bind("clientId")}
        />
        <TextField
          label={t("signIn.clientSecret")}
          type="password"
          autoComplete="new-password"
          placeholder={savedClient && savedClient === values.clientId ? t("kit.unchanged") : undefined}
          {...bind("clientSecret")}
        />
      </div>
      {described && (
        <>
          <TextField label={t("signIn.authUrl")} type="url" required {...bind("authUrl")} />
          <TextField label={t("signIn.tokenUrl")} type="url" required {...bind("tokenUrl")} />
        </>
      )}
      <TextField label={t("signIn.scopes")} help={t("signIn.scopesHelp")} {...bind("scopes")} />
    </>
  );
}
