import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { toast } from "@/ui/Toasts";
import { NewPasswordField } from "../auth/NewPasswordField";
import { credentialsQuery } from "./queries";

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { values, bind } = useFields({ current: "", password: "" });
  const change = useMutation({
    mutationFn: () => unwrap(api.POST("/api/me/password", { body: values })),
    onSuccess: () => {
      onClose();
      toast(t("account.passwordChanged"));
      refresh(credentialsQuery);
    },
  });
  return (
    <Dialog title={t("account.changePassword")} onClose={onClose}>
      <Form
        onSubmit={change.mutate}
        error={change.error}
        actions={
          <Button type="submit" variant="primary" busy={change.isPending}>
            {t("common.save")}
          </Button>
        }
      >
        <TextField
          label={t("account.currentPassword")}
          type="password"
          autoComplete="current-password"
          required
          {...bind("current")}
        />
        <NewPasswordField label={t("account.newPassword")} {...bind("password")} />
      </Form>
    </Dialog>
  );
}
