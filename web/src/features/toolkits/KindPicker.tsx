import { useTranslation } from "react-i18next";
import { connections } from "@/i18n/en/connections";
import type { Fields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Segments } from "@/ui/Segments";
import { type Draft, draftOf, type Preset, presets } from "./draft";

const kinds = ["mcp", "openapi", "sql"] as const;

/** Starts a new toolkit's form afresh, as a kind or from a preset. */
export function KindPicker({
  fields: { values, set },
  onPick,
}: {
  fields: Fields<Draft>;
  onPick: () => void;
}) {
  const { t } = useTranslation(connections);
  const start = (from: Partial<Draft>) => {
    set({ ...draftOf(), name: values.preset ? "" : values.name, shared: values.shared, ...from });
    onPick();
  };
  return (
    <div className="space-y-3">
      <Segments
        label={t("kit.kind")}
        options={kinds.map((value) => ({ value, label: t(`kit.kinds.${value}`) }))}
        value={values.kind}
        onChange={(kind) => start({ kind })}
      />
      {values.kind === "mcp" && (
        <div className="flex flex-wrap items-center gap-2">
          <span className="text-muted">{t("kit.presets")}</span>
          {(Object.keys(presets) as Preset[]).map((preset) => (
            <Button
              key={preset}
              small
              aria-pressed={preset === values.preset}
              className="aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => start({ ...presets[preset], preset })}
            >
              {presets[preset].name}
            </Button>
          ))}
        </div>
      )}
      {values.preset && <Note>{t(`kit.presetHelp.${values.preset}`)}</Note>}
    </div>
  );
}
