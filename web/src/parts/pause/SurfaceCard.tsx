import { ClipboardPen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { Button } from "@/ui/Button";
import { SurfaceView } from "../surface/SurfaceView";
import { Card, type PauseProps } from "./Card";
import { loadDraft, storeDraft } from "./draft";
import { useAnswer } from "./useAnswer";

/** A surface that the agent waits on. Its own buttons answer. */
export function SurfaceCard({ part, pause }: PauseProps) {
  const { t } = useTranslation(control);
  const answer = useAnswer(pause);
  const cancel = (
    <Button {...answer.button(false)} onClick={() => answer.send(false)}>
      {t("common.cancel")}
    </Button>
  );
  return (
    <Card
      pause={pause}
      label={t("surface.label")}
      icon={ClipboardPen}
      title={pause.message || t("surface.title")}
      error={answer.error}
      actions={cancel}
    >
      <div className="rounded-control border bg-page p-4">
        <SurfaceView
          messages={part.call.surface}
          data={loadDraft(pause.id)}
          live={{
            busy: answer.answered || answer.button(true).disabled,
            onData: (data, secret) => storeDraft(pause.id, data, secret),
            onAction: (values) => answer.send(true, () => ({ values: JSON.stringify(values) })),
          }}
        />
      </div>
    </Card>
  );
}
