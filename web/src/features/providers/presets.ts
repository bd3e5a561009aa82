import type { Connection, Preset, Provider } from "@/api/types";

/** Gives the preset to open with: the one that a saved provider came from, else one with a key at hand. */
export function initialPreset(presets: Preset[], provider?: Provider): Preset | undefined {
  if (!provider) return presets.find(({ envKey }) => envKey) ?? presets[0];
  const ofKind = presets.filter(({ kind }) => kind === provider.kind);
  return (
    ofKind.find(({ fields }) => fields.includes("baseUrl") === Boolean(provider.baseUrl)) ??
    ofKind[0] ??
    generic(provider)
  );
}

/** Stands in for a kind of provider that has no preset. */
function generic({ kind, name }: Provider): Preset {
  return { id: kind, name, kind, fields: ["baseUrl", "apiKey"], required: [] };
}

export function initialConnection(preset: Preset, provider?: Provider): Connection {
  if (!provider) return { kind: preset.kind, baseUrl: preset.baseUrl, envKey: preset.envKey };
  const { kind, baseUrl, region, project, id } = provider;
  return { kind, baseUrl, region, project, providerId: id };
}
