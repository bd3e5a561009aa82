import { useMutation } from "@tanstack/react-query";
import { type Dispatch, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { Agent } from "@/api/types";
import { onDemand } from "@/lib/onDemand";
import { RunContext, useRunControls } from "@/parts/run";
import { Badge } from "@/ui/Badge";
import { toastError } from "@/ui/Toasts";
import { agentPath } from "../agents/paths";
import { Composer } from "../composer/Composer";
import { useComposer } from "../composer/useComposer";
import { ContextMeter } from "../context/ContextMeter";
import { MIN_TURNS } from "../outline/turns";
import { Page } from "../shell/Page";
import { todosOf } from "../todos/todos";
import { Announcer } from "./Announcer";
import { ActionsContext, useMessageActions } from "./actions";
import { ChatMenu } from "./ChatMenu";
import { MessageList } from "./MessageList";
import { isBusy } from "./message";
import { Panels, ParticipantsButton } from "./Panels";
import { type Panel, PanelContext } from "./panel";
import { TemporaryNote } from "./TemporaryNote";
import type { OpenThread, ThreadEvent } from "./thread";
import { useLinkedMessage } from "./useLinkedMessage";
import { useNavigation } from "./useNavigation";

const ChatOutline = onDemand(() => import("../outline/ChatOutline"));
const FeedbackDialog = onDemand(() => import("../feedback/FeedbackDialog"));
const TodoChip = onDemand(() => import("../todos/TodoChip"));
const PlaybackBar = onDemand(() => import("./PlaybackBar"));

interface OpenConversationProps {
  view: OpenThread;
  dispatch: Dispatch<ThreadEvent>;
  /** It is inside another page, and has no bar of its own. */
  embedded?: boolean;
}

export function OpenConversation({ view, dispatch, embedded }: OpenConversationProps) {
  // The depth that a playback has reached, while there is one.
  const [played, setPlayed] = useState<number>();
  const [commented, comment] = useState<string>();
  const [panel, setPanel] = useState<Panel>();
  const navigation = useNavigation(view, dispatch);
  const composer = useComposer({ agentId: view.agentId, conversation: view, onSent: navigation.toLatest });
  const { agent } = composer;
  const actions = useMessageActions({ view, dispatch, navigation, model: composer.model, comment });
  const run = useRunControls(view.id, composer.model);
  const stop = useMutation({
    mutationFn: () => unwrap(api.POST("/api/conversations/{id}/stop", byId(view.id))),
    onError: toastError,
  });

  useLinkedMessage((messageId) => {
    setPlayed(undefined);
    return actions.show(messageId, { highlight: true });
  }, navigation.highlighted);

  // The chat was cleared, or another tab chose a shorter branch.
  if (played && played > view.messageCount) setPlayed(undefined);
  const playing = played !== undefined;
  const play = (depth: number) => {
    setPlayed(depth);
    navigation.goTo({ depth });
  };
  const jump = playing ? play : (depth: number) => navigation.goTo({ depth });
  const feedback = commented && view.marks[commented]?.feedback;
  const todos = todosOf(view.messages);
  const showsTodos = panel?.kind === "todos";

  const menu = (
    <>
      <ParticipantsButton panel={panel} />
      <ChatMenu
        view={view}
        onFirst={() => jump(1)}
        onPlayback={() => play(1)}
        onFork={() => actions.fork().catch(toastError)}
      />
    </>
  );
  return (
    <PanelContext value={setPanel}>
      {!embedded && <Page title={view.title} lead={agent && <Lead agent={agent} />} actions={menu} />}
      <RunContext value={run}>
        <ActionsContext value={playing ? null : actions}>
          <MessageList view={view} navigation={navigation} played={played}>
            {view.messageCount >= MIN_TURNS && (
              <ChatOutline view={view} depth={navigation.reading} onJump={jump} />
            )}
          </MessageList>
        </ActionsContext>
      </RunContext>
      <div className="column space-y-2 pb-3 md:pb-5">
        {view.temporary && !embedded && <TemporaryNote id={view.id} />}
        {todos && !playing && (
          <TodoChip
            {...todos}
            open={showsTodos}
            onToggle={() => setPanel(showsTodos ? undefined : { kind: "todos" })}
          />
        )}
        {playing ? (
          <PlaybackBar
            step={played}
            steps={view.messageCount}
            onStep={play}
            onClose={() => setPlayed(undefined)}
          />
        ) : (
          <Composer composer={composer} onStop={isBusy(view) ? () => stop.mutate() : undefined}>
            {agent && !agent.scripted && <ContextMeter view={view} save={composer.saveSettings} />}
          </Composer>
        )}
      </div>
      {feedback && (
        <FeedbackDialog
          feedback={feedback}
          save={(changed) => actions.rate(commented, changed)}
          onClose={() => comment(undefined)}
        />
      )}
      <Announcer answer={view.messages.findLast(({ role }) => role === "assistant")} />
      <Panels panel={panel} view={view} composer={composer} />
    </PanelContext>
  );
}

function Lead({ agent }: { agent: Agent }) {
  const { t } = useTranslation();
  return (
    <div className="flex max-w-[50%] shrink-0 items-center gap-2 text-muted">
      <Link to={agentPath(agent.id)} className="truncate rounded-small hover:text-ink">
        {agent.name}
      </Link>
      {agent.scripted && <Badge>{t("agents.scripted")}</Badge>}
      <span aria-hidden>/</span>
    </div>
  );
}
