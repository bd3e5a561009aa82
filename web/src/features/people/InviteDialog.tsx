import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { ShownOnce } from "@/ui/ShownOnce";
import { invitationsQuery } from "./queries";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { values, set, bind } = useFields({ email: "", admin: false });
  const invite = useMutation({
    mutationFn: async () => {
      const { url, path } = await unwrap(api.POST("/api/invitations", { body: values }));
      return url || addressOf(path.replace(/^\/?/, "/"));
    },
    onSuccess: () => refresh(invitationsQuery),
  });
  return (
    <Dialog title={t("people.inviteTitle")} onClose={onClose}>
      {invite.data ? (
        <ShownOnce
          label={t("people.link")}
          help={t("people.linkOnce", { email: values.email })}
          value={invite.data}
          onDone={onClose}
        />
      ) : (
        <Form
          onSubmit={invite.mutate}
          error={invite.error}
          actions={
            <Button type="submit" variant="primary" busy={invite.isPending}>
              {t("people.createLink")}
            </Button>
          }
        >
          <TextField
            label={t("common.email")}
            help={t("people.emailHelp")}
            type="email"
            autoComplete="off"
            required
            {...bind("email")}
          />
          <Checkbox
            label={t("people.makeAdmin")}
            help={t("people.makeAdminHelp")}
            checked={values.admin}
            onChange={(admin) => set({ admin })}
          />
        </Form>
      )}
    </Dialog>
  );
}
