import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { toggled } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";

export interface Option {
  id: string;
  name: string;
  description?: string;
}

/** Adds the chosen ids that are no option any more, so that they can be unticked. */
export function useWithMissing() {
  const { t } = useTranslation(editor);
  return (options: Option[], chosen: string[]): Option[] => [
    ...options,
    ...[...new Set(chosen)]
      .filter((id) => !options.some((option) => option.id === id))
      .map((id) => ({ id, name: id, description: t("gone") })),
  ];
}

interface ChecklistProps {
  options: Option[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function Checklist({ options, chosen, onChange }: ChecklistProps) {
  return useWithMissing()(options, chosen).map(({ id, name, description }) => (
    <Checkbox
      key={id}
      label={name}
      help={description}
      checked={chosen.includes(id)}
      onChange={(on) => onChange(toggled(chosen, id, on))}
    />
  ));
}
