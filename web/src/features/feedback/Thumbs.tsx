import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Feedback } from "@/api/types";
import { cx } from "@/lib/cx";
import { IconButton } from "@/ui/Button";
import { toast, toastError } from "@/ui/Toasts";
import type { MarkedProps } from "../chat/MessageMarks";

const icons = { up: ThumbsUp, down: ThumbsDown };

/** Rates an answer at once. The comment is asked for afterwards, so that it can be left out. */
export function Thumbs({ message: { id }, marks, actions, className }: MarkedProps) {
  const { t } = useTranslation();
  const given = marks?.feedback;

  const press = async (rating: Feedback["rating"]) => {
    if (rating === given?.rating) {
      await actions.rate(id);
      const undo = { label: t("common.undo"), run: () => actions.rate(id, given).catch(toastError) };
      if (given.comment || given.correction) toast(t("feedback.removed"), undo);
      return;
    }
    await actions.rate(id, { ...given, rating });
    if (rating === "down") actions.comment(id);
    else toast(t("feedback.saved"), { label: t("feedback.addComment"), run: () => actions.comment(id) });
  };
  return (["up", "down"] as const).map((rating) => (
    <IconButton
      key={rating}
      icon={icons[rating]}
      label={t(`feedback.${rating}`)}
      aria-pressed={rating === given?.rating}
      className={cx(rating === given?.rating ? "text-ink! *:fill-ink/20" : className)}
      onClick={() => press(rating).catch(toastError)}
    />
  ));
}
