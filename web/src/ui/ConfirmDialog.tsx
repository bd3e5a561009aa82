import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface ConfirmDialogProps {
  title: string;
  /** The verb on the button. */
  verb: string;
  consequence: string;
  action: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before something that cannot be undone, and closes once it is done. */
export function ConfirmDialog({ title, verb, consequence, action, onClose }: ConfirmDialogProps) {
  const { t } = useTranslation();
  const doing = useMutation({ mutationFn: action, onSuccess: onClose });
  const actions = (
    <>
      <Button onClick={onClose}>{t("common.cancel")}</Button>
      <Button type="submit" variant="danger" busy={doing.isPending}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={doing.mutate} error={doing.error} actions={actions}>
        <p className="text-muted">{consequence}</p>
      </Form>
    </Dialog>
  );
}
