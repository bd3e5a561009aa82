import type { Agent, ModelChoice } from "@/api/types";

/** Gives the models that a user may pick for an agent. */
export function allowedModels(models: ModelChoice[], agent: Agent | undefined): ModelChoice[] {
  if (!agent?.models?.length) return models;
  return models.filter((model) => agent.models?.includes(model.ref) || model === ownModel(models, agent));
}

export function ownModel(models: ModelChoice[], agent: Agent | undefined): ModelChoice | undefined {
  return models.find((model) => (agent?.model ? model.ref === agent.model : model.default));
}
