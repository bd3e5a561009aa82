import { useTranslation } from "react-i18next";
import type { Feedback } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { TextArea } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";

interface FeedbackDialogProps {
  feedback: Feedback;
  save: (feedback: Feedback) => Promise<void>;
  onClose: () => void;
}

export default function FeedbackDialog({ feedback, save, onClose }: FeedbackDialogProps) {
  const { t } = useTranslation();
  const { values, bind } = useFields(feedback);
  return (
    <FormDialog title={t(`feedback.ask.${feedback.rating}`)} save={() => save(values)} onClose={onClose}>
      <TextArea
        label={t("feedback.comment")}
        help={t("feedback.commentHelp")}
        rows={3}
        {...bind("comment")}
      />
      <TextArea
        label={t("feedback.correction")}
        help={t("feedback.correctionHelp")}
        rows={4}
        {...bind("correction")}
      />
    </FormDialog>
  );
}
