import type { Model } from "@/api/types";

// A provider with more chat models than this starts with only its recommended one.
export const FEW_MODELS = 8;

/** The models that a provider is known to have, and the ids of those to offer. */
export interface Selection {
  models: Model[];
  chosen: string[];
  /** The model to test and, if asked, to make the default. */
  main?: string;
}

export const kinds = ["chat", "embedding", "image"] as const;

export function kindOf(model: Pick<Model, "kind">) {
  return model.kind ?? "chat";
}

export function chats(model: Model): boolean {
  return kindOf(model) === "chat";
}

/** Adds what the provider lists. Facts that are already there may have been edited, so they stay. */
export function withListed(old: Selection, listed: Model[], recommended?: string): Selection {
  const known = new Set(old.models.map(({ id }) => id));
  const fresh = listed.filter(({ id }) => !known.has(id));
  const best = recommended || listed[0]?.id;
  // One of each kind leads the list, or hundreds of chat models would hide the others.
  const leaders = kinds.map((kind) =>
    kind === "chat" ? best : listed.find((model) => model.kind === kind)?.id,
  );
  const leads = ({ id }: Model) => leaders.includes(id);
  const models = [...old.models, ...fresh.filter(leads), ...fresh.filter((model) => !leads(model))];
  if (old.chosen.length > 0) return { ...old, models };
  const few = listed.filter(chats).length <= FEW_MODELS;
  const chosen = listed.filter((model) => leads(model) || (few && chats(model))).map(({ id }) => id);
  return { models, chosen, main: best };
}

/** Chooses a model by its id, with cautious facts if the provider did not list it. */
export function withTyped(old: Selection, id: string): Selection {
  const model = old.models.find((known) => known.id === id) ?? {
    id,
    contextWindow: 32_000,
    tools: true,
    vision: false,
    reasoning: false,
  };
  return {
    ...old,
    models: [model, ...old.models.filter((other) => other !== model)],
    chosen: [...new Set([...old.chosen, id])],
  };
}

export function chosenModels({ models, chosen }: Selection): Model[] {
  return models.filter(({ id }) => chosen.includes(id));
}

export function mainModel(selection: Selection): Model | undefined {
  const models = chosenModels(selection);
  return models.find(({ id }) => id === selection.main) ?? models.find(chats) ?? models[0];
}
