import { Plug } from "lucide-react";
import { useTranslation } from "react-i18next";
import { ConnectButton } from "@/features/integrations/ConnectButton";
import { control } from "@/i18n/en/control";
import { Button } from "@/ui/Button";
import { Card, type PauseProps } from "./Card";
import { useAnswer } from "./useAnswer";

/** A call that waits for the user's own account. Connecting it answers the pause. */
export function ConnectionCard({ part: { call }, pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const title = t("connection.title", { toolkit: call.toolkit });
  const actions = (
    <>
      <Button type="submit" {...answer.button(false)}>
        {t("connection.without")}
      </Button>
      {pause.toolkitId && <ConnectButton primary toolkitId={pause.toolkitId} />}
    </>
  );
  return (
    <Card
      pause={pause}
      label={title}
      icon={Plug}
      title={title}
      text={t("connection.text")}
      error={answer.error}
      onSubmit={() => answer.send(false)}
      actions={actions}
    />
  );
}
