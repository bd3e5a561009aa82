import { useTranslation } from "react-i18next";
import { rules } from "@/i18n/en/rules";
import { Segments } from "@/ui/Segments";
import { levels } from "./queries";

export type Level = (typeof levels)[number];

export function LevelPicker({ value, onChange }: { value: Level; onChange: (value: Level) => void }) {
  const { t } = useTranslation(rules);
  const options = levels.map((level) => ({ value: level, label: t(`levels.${level}`) }));
  return <Segments label={t("overrides.risk")} options={options} value={value} onChange={onChange} />;
}
