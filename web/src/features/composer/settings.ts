import type { ChatSettings, ModelChoice } from "@/api/types";

/** Leaves out the settings that a model cannot take. */
export function supportedBy(model: ModelChoice | undefined, settings: ChatSettings): ChatSettings {
  if (!model) return settings;
  const { effort, creativity, maxOutput, stepLimit } = settings;
  return {
    ...settings,
    effort: model.reasoning ? effort : undefined,
    creativity: model.creativity ? creativity : undefined,
    maxOutput: maxOutput && Math.min(maxOutput, mostOutput(model)),
    stepLimit: model.tools ? stepLimit : undefined,
  };
}

export function mostOutput(model: ModelChoice): number {
  return model.maxOutput || model.contextWindow;
}
