import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import { useFields } from "@/lib/useFields";
import { Button, LinkButton } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Loaded } from "@/ui/Loaded";
import { SoloPage } from "@/ui/SoloPage";
import { NewPasswordField } from "./NewPasswordField";
import { useSignIn } from "./session";

export default function InvitationPage({ token }: { token: string }) {
  const { t } = useTranslation();
  const params = { path: { token } };
  const invitation = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => unwrap(api.GET("/api/auth/invitations/{token}", { params })),
  });
  const { values, bind } = useFields({ name: "", password: "" });
  const join = useSignIn(
    () => unwrap(api.POST("/api/auth/invitations/{token}", { params, body: values })),
    "/",
  );

  if (hasStatus(invitation.error, 404)) {
    return (
      <SoloPage title={t("auth.invitationGone")} text={t("auth.invitationGoneText")}>
        <LinkButton to="/">{t("auth.signIn")}</LinkButton>
      </SoloPage>
    );
  }
  return (
    <SoloPage title={t("auth.invitationTitle")} text={t("auth.invitationText")}>
      <Loaded query={invitation}>
        {({ email }) => (
          <Form
            onSubmit={join.mutate}
            error={join.error}
            actions={
              <Button type="submit" variant="primary" className="w-full" busy={join.isPending}>
                {t("auth.createAccount")}
              </Button>
            }
          >
            <TextField
              label={t("common.email")}
              name="email"
              autoComplete="username"
              readOnly
              value={email}
            />
            <TextField label={t("common.name")} autoComplete="name" required autoFocus {...bind("name")} />
            <NewPasswordField label={t("auth.password")} {...bind("password")} />
          </Form>
        )}
      </Loaded>
    </SoloPage>
  );
}
