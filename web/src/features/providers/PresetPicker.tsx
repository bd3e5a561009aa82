import { KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Preset } from "@/api/types";

interface PresetPickerProps {
  presets: Preset[];
  picked?: Preset;
  onPick: (preset: Preset) => void;
}

export function PresetPicker({ presets, picked, onPick }: PresetPickerProps) {
  const { t } = useTranslation();
  return (
    <fieldset aria-label={t("models.provider")} className="grid grid-cols-2 gap-2 sm:grid-cols-3">
      {presets.map((preset) => (
        <label
          key={preset.id}
          className="relative flex min-h-11 items-center justify-between gap-2 rounded-control border px-3 py-1 font-medium leading-tight outline-accent outline-offset-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name="preset"
            className="absolute inset-0 cursor-pointer appearance-none outline-none"
            checked={preset.id === picked?.id}
            onChange={() => onPick(preset)}
          />
          {preset.name}
          {preset.envKey && <KeyRound role="img" aria-label={t("models.keyFound")} className="text-accent" />}
        </label>
      ))}
    </fieldset>
  );
}
