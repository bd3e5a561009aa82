import { Pencil, Play, Timer } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { hasStatus } from "@/api/error";
import type { Agent, View } from "@/api/types";
import { Button, LinkButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { AgentMissing } from "../agents/AgentMissing";
import { Introduction } from "../agents/Introduction";
import { editAgentPath } from "../agents/paths";
import { useAgent } from "../agents/useAgent";
import { Composer } from "../composer/Composer";
import { type ComposerState, useComposer } from "../composer/useComposer";
import { NoModel } from "../providers/NoModel";
import { Page } from "../shell/Page";
import { Panels, ParticipantsButton } from "./Panels";
import { type Panel, PanelContext } from "./panel";
import { TemporaryNote } from "./TemporaryNote";

interface WelcomeProps {
  agentId: string;
  onStarted: (view: View) => void;
}

export function Welcome({ agentId, onStarted }: WelcomeProps) {
  const { t } = useTranslation();
  const agent = useAgent(agentId);
  const [search, setSearch] = useSearchParams();
  const temporary = search.get("temporary") === "1";
  const composer = useComposer({ agentId, temporary, onStarted });
  const [panel, setPanel] = useState<Panel>();
  if (hasStatus(agent.error, 404)) return <AgentMissing />;

  const actions = (
    <>
      {composer.agent?.editable && (
        <LinkButton to={editAgentPath(composer.agentId)} variant="ghost" small icon={Pencil}>
          {t("agents.edit")}
        </LinkButton>
      )}
      <Button
        small
        variant="ghost"
        icon={Timer}
        aria-pressed={temporary}
        className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onClick={() => setSearch(temporary ? {} : { temporary: "1" }, { replace: true })}
      >
        {t("conversation.temporary")}
      </Button>
      <ParticipantsButton panel={panel} />
    </>
  );
  return (
    <PanelContext value={setPanel}>
      <Page title={composer.agent?.name} quiet actions={actions}>
        <div className="scroller flex min-h-0 flex-1 flex-col">
          <div className="column flex flex-1 flex-col justify-center pb-3 md:pb-[14dvh]">
            <Loaded query={agent}>
              {(own) => <Opening agent={composer.agent ?? own} temporary={temporary} composer={composer} />}
            </Loaded>
          </div>
        </div>
        <Panels panel={panel} composer={composer} />
      </Page>
    </PanelContext>
  );
}

function Opening({
  agent,
  temporary,
  composer,
}: {
  agent: Agent;
  temporary: boolean;
  composer: ComposerState;
}) {
  const { t } = useTranslation();
  const noModel = composer.models?.length === 0 && !agent.scripted && !agent.models;
  return (
    <>
      <div className="flex flex-col items-center py-8 text-center max-md:my-auto">
        <Introduction agent={agent} />
        {agent.scripted && (
          <Button
            variant="primary"
            icon={Play}
            className="mt-5"
            busy={composer.sending}
            onClick={() => composer.send(t("chat.tourPrompt"))}
          >
            {t("chat.tourPrompt")}
          </Button>
        )}
      </div>
      {temporary && (
        <div className="mb-2">
          <TemporaryNote />
        </div>
      )}
      {noModel ? <NoModel /> : <Composer opening composer={composer} />}
    </>
  );
}
