import { t } from "i18next";
import { createContext, type Dispatch, useMemo } from "react";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { Feedback } from "@/api/types";
import { toast } from "@/ui/Toasts";
import { postMessage } from "../composer/post";
import { isBusy } from "./message";
import type { OpenThread, ThreadEvent } from "./thread";
import type { Navigation, Target } from "./useNavigation";

interface Options {
  view: OpenThread;
  dispatch: Dispatch<ThreadEvent>;
  navigation: Navigation;
  /** The model that is picked in the composer. */
  model?: string;
  /** Opens the form for a comment on a rated answer. */
  comment: (messageId: string) => void;
}

/** Gives what can be done to the messages of a chat. It does not change while an answer streams. */
export function useMessageActions({ view, dispatch, navigation, model, comment }: Options) {
  const [, navigate] = useLocation();
  const { id, agentId } = view;
  const { goTo, toLatest } = navigation;
  const busy = isBusy(view);

  return useMemo(() => {
    const at = (messageId: string) => ({ params: { path: { id, messageId } } });
    return {
      agentId,
      /** A run holds the branch, which therefore cannot change. */
      busy,
      comment,

      regenerate: async (messageId: string, other?: string) => {
        const request = { ...at(messageId), body: { model: other ?? model } };
        await unwrap(api.POST("/api/conversations/{id}/messages/{messageId}/regenerate", request));
        toLatest();
      },
      resend: async (replaces: string, text: string, files: string[], clientId: string) => {
        await postMessage(id, { clientId, agentId, model, text, files, replaces });
        toLatest();
      },
      /** Shows a message, on whichever branch it is. */
      show: async (messageId: string, how: Pick<Target, "align" | "highlight">) => {
        const { depth } = await unwrap(
          api.POST("/api/conversations/{id}/branch", { ...byId(id), body: { messageId } }),
        );
        await goTo({ depth, messageId, ...how });
      },
      fork: async (messageId?: string) => {
        const fork = await unwrap(
          api.POST("/api/conversations/{id}/fork", { ...byId(id), body: { messageId } }),
        );
        navigate(`/c/${fork.id}`);
        toast(t("conversation.forked"));
      },
      pin: async (messageId: string, pinned: boolean) => {
        const request = { ...at(messageId), body: { pinned } };
        await unwrap(api.PUT("/api/conversations/{id}/messages/{messageId}/pin", request));
        dispatch({ type: "marked", messageId, change: { pinned } });
      },
      /** Without feedback, it takes the rating back. */
      rate: async (messageId: string, feedback?: Feedback) => {
        if (feedback) await unwrap(api.POST("/api/feedback", { body: { messageId, ...feedback } }));
        else await unwrap(api.DELETE("/api/feedback/{messageId}", { params: { path: { messageId } } }));
        dispatch({ type: "marked", messageId, change: { feedback } });
      },
    };
  }, [id, agentId, busy, model, comment, dispatch, goTo, toLatest, navigate]);
}

export type MessageActions = ReturnType<typeof useMessageActions>;

/** Null where messages can only be read, as in a playback. */
export const ActionsContext = createContext<MessageActions | null>(null);
