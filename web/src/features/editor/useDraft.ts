import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery, refresh } from "@/api/queries";
import type { Agent, AgentInput, AgentSpec } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { useUser } from "../auth/session";
import { loadUnsaved, storeUnsaved } from "./unsaved";

const SAVE_AFTER_MS = 600;
export const DEFAULT_STEP_LIMIT = 25;

const blank: AgentInput = {
  name: "",
  description: "",
  instructions: "",
  fallback: [],
  toolkits: [],
  preapproved: [],
  stepLimit: DEFAULT_STEP_LIMIT,
};

function inputOf(agent: Agent): AgentInput {
  const { id, version, status, source, author, editable, scripted, capabilities, revision, ...input } = agent;
  return input;
}

export const refreshAgents = () => refresh(agentsQuery, { queryKey: ["abilities"] });

/** Holds an agent that is being edited, and keeps saving it as a draft once it has a name. */
export function useDraft(initial: Agent | undefined, onCreated?: (id: string) => void) {
  const userId = useUser().id;
  const [opened] = useState(initial ? inputOf(initial) : blank);
  const [typed] = useState(() => loadUnsaved(userId, initial));
  const fields = useFields(typed ?? opened);
  const { values } = fields;
  const [agent, setAgent] = useState(initial);
  // Rises when the values are replaced, so that fields which keep their own text start again.
  const [generation, setGeneration] = useState(0);
  // Requests go one after another, and each must know what those before it did.
  const known = useRef({ id: initial?.id, revision: initial?.revision, values: opened, gone: false });
  const scope = { id: useId() };

  const took = (saved: Agent, sent: AgentInput) => {
    if (!known.current.id) onCreated?.(saved.id);
    storeUnsaved(userId, known.current);
    known.current = { ...known.current, id: saved.id, revision: saved.revision, values: sent };
    setAgent(saved);
    refreshAgents();
    return saved;
  };
  const create = (body: AgentInput, draft: boolean) =>
    api.POST("/api/agents", { params: { query: { draft } }, body });
  const based = (id: string) => ({ params: { path: { id }, query: { basedOn: known.current.revision } } });
  const saving = useMutation({
    scope,
    mutationFn: async (body: AgentInput) => {
      const { id, values: saved, gone } = known.current;
      if (gone || body === saved) return;
      took(
        await unwrap(id ? api.PUT("/api/agents/{id}/draft", { ...based(id), body }) : create(body, true)),
        body,
      );
    },
  });
  const publishing = useMutation({
    scope,
    mutationFn: async (body: AgentInput) => {
      const { id } = known.current;
      return took(
        await unwrap(id ? api.PUT("/api/agents/{id}", { ...based(id), body }) : create(body, false)),
        body,
      );
    },
  });

  const replace = (spec: AgentSpec) => {
    const absent = Object.fromEntries(Object.keys(values).map((key) => [key, undefined]));
    fields.set({ ...absent, ...spec, shared: values.shared });
    setGeneration(generation + 1);
  };
  const restoring = useMutation({
    scope,
    mutationFn: async (version: number) => {
      const path = { id: known.current.id ?? "", version };
      const restored = await unwrap(
        api.POST("/api/agents/{id}/versions/{version}/restore", { params: { path } }),
      );
      replace(inputOf(took(restored, values)));
    },
  });
  const remove = async () => {
    await unwrap(api.DELETE("/api/agents/{id}", byId(known.current.id ?? "")));
    known.current.gone = true;
    refreshAgents();
  };

  // The id is made from the name, so a new agent waits until that has been typed in full.
  const [naming, setNaming] = useState(false);
  const unsaved = values !== known.current.values;
  const saveNow = useEffectEvent(() => unsaved && values.name.trim() && saving.mutate(values));
  useEffect(() => storeUnsaved(userId, known.current, unsaved ? values : undefined));
  useEffect(() => {
    if (!values.name || (naming && !known.current.id)) return;
    const timer = setTimeout(saveNow, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [values, naming]);
  useEffect(() => () => void saveNow(), []);

  return {
    ...fields,
    /** As it was last saved. A new one has none until it has a name. */
    agent,
    generation,
    unsaved,
    error: publishing.error ?? saving.error,
    setNaming,
    replace,
    save: () => saving.mutateAsync(values),
    /** Saves these values over what someone else has saved. */
    overwrite: () => {
      known.current = { ...known.current, revision: undefined, values: blank };
      publishing.reset();
      saving.mutate(values);
    },
    publishing,
    restoring,
    remove,
  };
}

export type AgentDraft = ReturnType<typeof useDraft>;
