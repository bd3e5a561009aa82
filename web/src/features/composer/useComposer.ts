import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, byId, unwrap } from "@/api/client";
import { live } from "@/api/live";
import { modelsQuery } from "@/api/queries";
import type { ChatSettings, Conversation, View } from "@/api/types";
import { newId } from "@/lib/id";
import { useAgent } from "../agents/useAgent";
import { useUser } from "../auth/session";
import { type Attempt, type Draft, draftKey, loadDraft, remainder, storeDraft } from "./draft";
import { postMessage } from "./post";
import { supportedBy } from "./settings";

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
export function useComposer({ agentId, conversation, temporary, onStarted, onSent }: Options) {
  const user = useUser();
  const key = draftKey(user.id, conversation?.id ?? `new.${agentId}`);
  const [draft, setDraft] = useState(() => loadDraft(key));
  const latest = useRef(draft);
  const update = (change: Partial<Draft>) => {
    latest.current = { ...latest.current, ...change };
    setDraft(latest.current);
    storeDraft(key, latest.current);
  };

  // A model that has since been removed gives way to the agent's own.
  const models = useQuery(modelsQuery).data;
  const picked = draft.model ?? conversation?.model;
  const model = !models || models.some(({ ref }) => ref === picked) ? picked : undefined;
  const agent = useAgent(agentId).data;
  const used = model || agent?.model;
  const choice = models?.find((each) => (used ? each.ref === used : each.default));

  const settings = supportedBy(choice, conversation?.settings ?? draft.settings ?? {});
  const saveSettings = async (changed: ChatSettings) => {
    if (!conversation) return update({ settings: changed });
    const body = { model, settings: supportedBy(choice, changed) };
    await unwrap(api.PATCH("/api/conversations/{id}", { ...byId(conversation.id), body }));
    update({ model: undefined });
  };

  const post = useMutation({
    mutationFn: ({ text, clientId, conversationId }: Attempt) =>
      postMessage(conversationId, {
        clientId,
        agentId,
        model,
        text,
        ...(conversation ? {} : { settings, temporary }),
      }),
    onSuccess: (_, attempt) => {
      const text = remainder(latest.current.text, attempt.text);
      if (conversation) {
        // From here on, the conversation itself says which model it uses.
        update({ text, model: undefined, attempt: undefined });
      } else {
        storeDraft(draftKey(user.id, attempt.conversationId), { text });
        update({ text: "", settings: undefined, attempt: undefined });
      }
      live.hurry();
    },
  });

  const send = (text = draft.text) => {
    if (!text.trim() || post.isPending) return;
    const attempt =
      draft.attempt?.text === text
        ? draft.attempt
        : { text, clientId: newId(), conversationId: conversation?.id ?? newId() };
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
