import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Preset, Provider } from "@/api/types";
import { Loaded } from "@/ui/Loaded";
import { PresetPicker } from "./PresetPicker";
import { ProviderForm } from "./ProviderForm";
import { initialPreset } from "./presets";
import { presetsQuery } from "./queries";

interface ProviderEditorProps {
  /** Without one, a provider is added. */
  provider?: Provider;
  saveLabel: string;
  onSaved: () => void;
}

export function ProviderEditor(props: ProviderEditorProps) {
  const presets = useQuery(presetsQuery);
  const [picked, setPicked] = useState<Preset>();
  return (
    <Loaded query={presets}>
      {(list) => {
        const preset = picked ?? initialPreset(list, props.provider);
        return (
          <div className="space-y-5">
            {!props.provider && <PresetPicker presets={list} picked={preset} onPick={setPicked} />}
            {preset && <ProviderForm key={preset.id} preset={preset} {...props} />}
          </div>
        );
      }}
    </Loaded>
  );
}
