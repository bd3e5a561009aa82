import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface FormDialogProps {
  title: string;
  /** The word on the button, if not Save. */
  verb?: string;
  save: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog of fields with Cancel and Save, which closes once it has saved. */
export function FormDialog({ title, verb, save, onClose, children }: FormDialogProps) {
  const { t } = useTranslation();
  const saving = useMutation({ mutationFn: save, onSuccess: onClose });
  const actions = (
    <>
      <Button onClick={onClose}>{t("common.cancel")}</Button>
      <Button type="submit" variant="primary" busy={saving.isPending}>
        {verb ?? t("common.save")}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={saving.mutate} error={saving.error} actions={actions}>
        {children}
      </Form>
    </Dialog>
  );
}
