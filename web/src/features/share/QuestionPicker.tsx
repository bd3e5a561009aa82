import { useId } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import { toggled } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup } from "@/ui/Field";
import { ErrorNote } from "@/ui/Note";
import { useTurns } from "../outline/useTurns";

const ROW_PX = 32;

interface QuestionPickerProps {
  id: string;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function QuestionPicker({ id, chosen, onChange }: QuestionPickerProps) {
  const { t } = useTranslation();
  // Its own revision, since the chat may have changed since it was last opened.
  const { turns, error, refetch } = useTurns(id, useId());
  return (
    <FieldGroup label={t("share.questions")}>
      <VList
        data={turns}
        className="rounded-card border"
        style={{ height: (Math.min(turns.length, 6) + 0.5) * ROW_PX }}
      >
        {({ messageId, label }) => (
          <div key={messageId} className="px-3 pt-2">
            <Checkbox
              label={label || t("outline.untitled")}
              checked={chosen.includes(messageId)}
              onChange={(on) => onChange(toggled(chosen, messageId, on))}
            />
          </div>
        )}
      </VList>
      <ErrorNote error={error} onRetry={refetch} />
    </FieldGroup>
  );
}
