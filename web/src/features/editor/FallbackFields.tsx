import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { ModelSelect } from "../providers/ModelSelect";

interface Props {
  fallback: string[];
  onChange: (fallback: string[]) => void;
}

/** One select for each fallback model, in order, and an empty one to add another. */
export function FallbackFields({ fallback, onChange }: Props) {
  const { t } = useTranslation(editor);
  const slots = [...fallback, ""];
  return slots.map((ref, index) => (
    <ModelSelect
      // biome-ignore lint/suspicious/noArrayIndexKey: a slot is its position
      key={index}
      name="fallback"
      label={t("fallback", { number: index + 1 })}
      help={index === 0 && t("fallbackHelp")}
      blank={t("common.none")}
      value={ref}
      onChange={(event) => onChange([...new Set(slots.with(index, event.target.value))].filter(Boolean))}
    />
  ));
}
