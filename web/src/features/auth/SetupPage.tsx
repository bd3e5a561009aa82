import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api, unwrap } from "@/api/client";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { SoloPage } from "@/ui/SoloPage";
import { NewPasswordField } from "./NewPasswordField";
import { useSignIn } from "./session";

/** Creates the first admin, for whoever holds the link that the server printed. */
export default function SetupPage() {
  const { t } = useTranslation();
  const token = useSearchParams()[0].get("token") ?? "";
  const { values, bind } = useFields({ name: "", email: "", password: "" });
  const setUp = useSignIn(
    () => unwrap(api.POST("/api/auth/setup", { body: { token, ...values } })),
    "/connect",
  );

  if (!token) return <SoloPage title={t("auth.setupTitle")} text={t("auth.setupNeedsLink")} />;
  return (
    <SoloPage title={t("auth.setupTitle")} text={t("auth.setupText")}>
      <Form
        onSubmit={setUp.mutate}
        error={setUp.error}
        actions={
          <Button type="submit" variant="primary" className="w-full" busy={setUp.isPending}>
            {t("auth.createAccount")}
          </Button>
        }
      >
        <TextField label={t("common.name")} autoComplete="name" required autoFocus {...bind("name")} />
        <TextField
          label={t("common.email")}
          type="email"
          autoComplete="username"
          required
          {...bind("email")}
        />
        <NewPasswordField label={t("auth.password")} {...bind("password")} />
      </Form>
    </SoloPage>
  );
}
