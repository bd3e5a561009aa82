import { useMutation } from "@tanstack/react-query";
import { MessageSquareOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { View } from "@/api/types";
import { RunContext, useRunControls } from "@/parts/run";
import { Badge } from "@/ui/Badge";
import { Skeleton } from "@/ui/Skeleton";
import { toastError } from "@/ui/Toasts";
import { agentPath } from "../agents/paths";
import { useAgent } from "../agents/useAgent";
import { Composer } from "../composer/Composer";
import { useComposer } from "../composer/useComposer";
import { DeadEnd } from "../shell/DeadEnd";
import { Page } from "../shell/Page";
import { Announcer } from "./Announcer";
import { MessageList } from "./MessageList";
import { useFollow } from "./useFollow";
import { type OlderMessages, useThread } from "./useThread";

export function ConversationPage({ id, initial }: { id: string; initial?: View }) {
  const { t } = useTranslation();
  const { thread, older } = useThread(id, initial);

  if (thread === "gone")
    return <DeadEnd icon={MessageSquareOff} title={t("chat.missing")} text={t("chat.missingText")} />;
  if (thread) return <OpenConversation view={thread} older={older} />;
  return (
    <Page>
      <div className="column pt-12">
        <Skeleton />
      </div>
    </Page>
  );
}

function OpenConversation({ view, older }: { view: View; older: OlderMessages }) {
  const { t } = useTranslation();
  const agent = useAgent(view.agentId).data;
  const follow = useFollow();
  const composer = useComposer({ agentId: view.agentId, conversation: view, onSent: follow.resume });
  const run = useRunControls(view.id, composer.model);
  const stop = useMutation({
    mutationFn: () => unwrap(api.POST("/api/conversations/{id}/stop", byId(view.id))),
    onError: toastError,
  });
  const busy = view.status === "running" || view.status === "waiting";

  const lead = agent && (
    <div className="flex max-w-[50%] shrink-0 items-center gap-2 text-muted">
      <Link to={agentPath(agent.id)} className="truncate rounded-small hover:text-ink">
        {agent.name}
      </Link>
      {agent.scripted && <Badge>{t("agents.scripted")}</Badge>}
      <span aria-hidden>/</span>
    </div>
  );
  return (
    <Page title={view.title} lead={lead}>
      <RunContext value={run}>
        <MessageList view={view} older={older} follow={follow} />
      </RunContext>
      <div className="column pb-3 md:pb-5">
        <Composer composer={composer} agent={agent} onStop={busy ? () => stop.mutate() : undefined} />
      </div>
      <Announcer answer={view.messages.findLast(({ role }) => role === "assistant")} />
    </Page>
  );
}
