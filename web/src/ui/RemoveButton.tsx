import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button";
import { ConfirmDialog } from "./ConfirmDialog";

interface RemoveButtonProps {
  /** The verb on the button, such as Revoke. Delete, unless given. */
  verb?: string;
  name: string;
  consequence: string;
  action: () => Promise<unknown>;
}

/** The button for a removal that cannot be undone. It asks first. */
export function RemoveButton({ verb, name, ...rest }: RemoveButtonProps) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const word = verb ?? t("common.delete");
  const label = t("common.actOn", { verb: word, name });
  return (
    <>
      <IconButton icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {asking && <ConfirmDialog title={label} verb={word} onClose={() => setAsking(false)} {...rest} />}
    </>
  );
}
