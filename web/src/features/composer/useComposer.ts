import { useMutation, useQuery } from "@tanstack/react-query";
import { use, useRef, useState } from "react";
import { api, byId, unwrap } from "@/api/client";
import { live } from "@/api/live";
import { modelsQuery } from "@/api/queries";
import type { ChatSettings, Conversation, StoredFile, View } from "@/api/types";
import { newId } from "@/lib/id";
import { allowedModels, ownModel } from "../agents/models";
import { useAgent } from "../agents/useAgent";
import { useUploads } from "../attachments/useUploads";
import { useUser } from "../auth/session";
import { type Attempt, type Cast, type Draft, draftKey, loadDraft, remainder, storeDraft } from "./draft";
import { postMessage } from "./post";
import { supportedBy } from "./settings";
import { TrialContext } from "./trial";

interface Options {
  agentId: string;
  /** Without one, the first message starts a conversation. */
  conversation?: Conversation;
  /** Whether the conversation that it starts is a temporary one. */
  temporary?: boolean;
  onStarted?: (view: View) => void;
  onSent?: () => void;
}

/** Holds a draft and sends it. The text stays in the draft until the server has acknowledged it. */
export function useComposer({ conversation, temporary, onStarted, onSent, ...options }: Options) {
  const user = useUser();
  const trial = use(TrialContext);
  const key = draftKey(user.id, conversation?.id ?? `${trial ? "test" : "new"}.${options.agentId}`);
  const [draft, setDraft] = useState(() => loadDraft(key));
  const latest = useRef(draft);
  const update = (change: Partial<Draft>) => {
    latest.current = { ...latest.current, ...change };
    setDraft(latest.current);
    storeDraft(key, latest.current);
  };

  // Changes to a conversation go one after another, and a message waits for them.
  const scope = { id: key };
  const patch = useMutation({
    scope,
    mutationFn: (body: Partial<Cast> & { model?: string; settings?: ChatSettings }) =>
      unwrap(api.PATCH("/api/conversations/{id}", { ...byId(conversation?.id ?? ""), body })),
  });
  // What was asked for shows at once, and the answer to that until the socket has caught up.
  const patched =
    patch.data && conversation && patch.data.version > conversation.version ? patch.data : conversation;
  const current = patched && { ...patched, ...(patch.isPending && patch.variables) };
  const { agentId, participants }: Cast = current ?? draft.cast ?? { ...options, participants: {} };

  const published = useAgent(agentId).data;
  const agent = trial?.agent.id === agentId ? trial.agent : published;
  const [newcomer, setNewcomer] = useState<string>();
  const recast = async (cast: Partial<Cast>) => {
    if (cast.agentId) setNewcomer(participants.agents?.includes(cast.agentId) ? undefined : cast.agentId);
    if (conversation) await patch.mutateAsync(cast);
    else update({ cast: { agentId, participants, ...cast } });
  };

  // A model that has since been removed, or that this agent does not allow, gives way to the agent's own.
  const all = useQuery(modelsQuery).data;
  const models = all && allowedModels(all, agent);
  const picked = draft.model ?? current?.model;
  const pick = models?.find(({ ref }) => ref === picked);
  const choice = pick ?? ownModel(models ?? [], agent);
  const model = models && !pick ? undefined : picked;

  const settings = {
    ...supportedBy(choice, current?.settings ?? draft.settings ?? {}),
    ...(trial && { draft: true }),
  };
  const saveSettings = async (changed: ChatSettings) => {
    if (!conversation) return update({ settings: changed });
    await patch.mutateAsync({ model: model ?? "", settings: supportedBy(choice, changed) });
    update({ model: undefined });
  };

  const post = useMutation({
    scope,
    mutationFn: async ({ text, files, clientId, conversationId }: Attempt) => {
      await trial?.save();
      const opening = conversation ? {} : { settings, participants, temporary };
      return postMessage(conversationId, { clientId, agentId, model, text, files, ...opening });
    },
    onSuccess: (_, attempt) => {
      const text = remainder(latest.current.text, attempt.text);
      const files = latest.current.files?.filter(({ id }) => !attempt.files?.includes(id));
      if (conversation) {
        // From here on, the conversation itself says which model it uses.
        update({ text, files, model: undefined, attempt: undefined });
      } else {
        storeDraft(draftKey(user.id, attempt.conversationId), { text, files });
        update({ text: "", files: undefined, settings: undefined, cast: undefined, attempt: undefined });
      }
      setNewcomer(undefined);
      live.hurry();
    },
  });

  const uploads = useUploads();
  const attach = ({ id, name, mediaType, size }: StoredFile, staged: boolean) => {
    const others = latest.current.files?.filter((file) => file.id !== id) ?? [];
    update({ files: [...others, { id, name, mediaType, size, staged }] });
  };

  const send = (text = draft.text) => {
    const files = draft.files?.map(({ id }) => id) ?? [];
    if ((!text.trim() && files.length === 0) || uploads.busy || post.isPending) return;
    const attempt =
      draft.attempt?.text === text && String(draft.attempt.files ?? "") === String(files)
        ? draft.attempt
        : { text, files, clientId: newId(), conversationId: conversation?.id ?? newId() };
    update({ attempt });
    // Unlike the callback above, this one is dropped if the user has left the page.
    post.mutate(attempt, {
      onSuccess: (sent) => {
        onSent?.();
        onStarted?.({ ...sent.conversation, messages: [sent.message], queued: [], marks: {} });
      },
    });
  };

  return {
    text: draft.text,
    files: draft.files ?? [],
    uploads,
    attach,
    attempted: draft.attempt !== undefined,
    agentId,
    agent,
    participants,
    recast,
    /** The agent that answers has just been added, or the chat has yet to start. */
    introducing: !conversation || newcomer === agentId,
    models,
    model,
    choice,
    settings,
    saveSettings,
    update,
    send,
    sending: post.isPending,
    error: post.error,
  };
}

export type ComposerState = ReturnType<typeof useComposer>;
