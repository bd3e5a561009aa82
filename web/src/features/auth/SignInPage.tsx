import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { SoloPage } from "@/ui/SoloPage";
import { useSignIn } from "./session";

export function SignInPage() {
  const { t } = useTranslation();
  const { values, bind } = useFields({ email: "", password: "" });
  const signIn = useSignIn(() => unwrap(api.POST("/api/auth/login", { body: values })));
  return (
    <SoloPage title={t("auth.signInTitle")}>
      <Form
        onSubmit={signIn.mutate}
        error={signIn.error}
        actions={
          <Button type="submit" variant="primary" className="w-full" busy={signIn.isPending}>
            {t("auth.signIn")}
          </Button>
        }
      >
        <TextField
          label={t("common.email")}
          type="email"
          autoComplete="username"
          required
          autoFocus
          {...bind("email")}
        />
        <TextField
          label={t("auth.password")}
          type="password"
          autoComplete="current-password"
          required
          {...bind("password")}
        />
      </Form>
      <p className="mt-6 text-muted text-xs/5">{t("auth.signInHelp")}</p>
    </SoloPage>
  );
}
