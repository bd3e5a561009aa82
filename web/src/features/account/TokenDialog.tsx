import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { ShownOnce } from "@/ui/ShownOnce";
import { credentialsQuery } from "./queries";

export function TokenDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { values, bind } = useFields({ name: "" });
  const create = useMutation({
    mutationFn: () => unwrap(api.POST("/api/me/tokens", { body: values })),
    onSuccess: () => refresh(credentialsQuery),
  });
  return (
    <Dialog title={t("account.newToken")} onClose={onClose}>
      {create.data ? (
        <ShownOnce
          label={t("account.token")}
          help={t("account.tokenOnce")}
          value={create.data.token}
          onDone={onClose}
        />
      ) : (
        <Form
          onSubmit={create.mutate}
          error={create.error}
          actions={
            <Button type="submit" variant="primary" busy={create.isPending}>
              {t("account.createToken")}
            </Button>
          }
        >
          <TextField label={t("common.name")} help={t("account.tokenNameHelp")} required {...bind("name")} />
        </Form>
      )}
    </Dialog>
  );
}
