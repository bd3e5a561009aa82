import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface RemoveButtonProps {
  /** The verb on the button, such as Revoke. Delete, unless given. */
  verb?: string;
  name: string;
  consequence: string;
  action: () => Promise<unknown>;
}

/** The button for a removal that cannot be undone. It asks first. */
export function RemoveButton({ verb, name, consequence, action }: RemoveButtonProps) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const remove = useMutation({ mutationFn: action, onSuccess: () => setAsking(false) });
  const word = verb ?? t("common.delete");
  const label = t("common.actOn", { verb: word, name });
  const close = () => {
    setAsking(false);
    remove.reset();
  };
  return (
    <>
      <IconButton icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title={label} onClose={close}>
          <Form
            onSubmit={remove.mutate}
            error={remove.error}
            actions={
              <>
                <Button onClick={close}>{t("common.cancel")}</Button>
                <Button type="submit" variant="danger" busy={remove.isPending}>
                  {word}
                </Button>
              </>
            }
          >
            <p className="text-muted">{consequence}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
