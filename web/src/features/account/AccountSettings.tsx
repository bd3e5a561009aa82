import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh, sessionQuery } from "@/api/queries";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Section } from "@/ui/Section";
import { toast } from "@/ui/Toasts";
import { useUser } from "../auth/session";
import { Credentials } from "./Credentials";
import { PasswordDialog } from "./PasswordDialog";
import { SendKey } from "./SendKey";

export function AccountSettings() {
  const { t } = useTranslation();
  const user = useUser();
  const hasPassword = useQuery(sessionQuery).data?.hasPassword;
  const [changingPassword, setChangingPassword] = useState(false);
  const { values, bind } = useFields({ name: user.name });
  const save = useMutation({
    mutationFn: () => unwrap(api.PATCH("/api/me", { body: values })),
    onSuccess: () => refresh(sessionQuery).then(() => toast(t("account.saved"))),
  });

  const actions = (
    <>
      {hasPassword && (
        <Button onClick={() => setChangingPassword(true)}>{t("account.changePassword")}</Button>
      )}
      <Button type="submit" variant="primary" disabled={values.name === user.name} busy={save.isPending}>
        {t("common.save")}
      </Button>
    </>
  );
  return (
    <>
      <Section title={t("account.profile")} text={t("account.signedInAs", { email: user.email })}>
        <Form onSubmit={save.mutate} error={save.error} actions={actions}>
          <TextField label={t("common.name")} autoComplete="name" required {...bind("name")} />
        </Form>
      </Section>
      <SendKey />
      <Credentials />
      {changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
    </>
  );
}
