import { useQuery } from "@tanstack/react-query";
import { Pencil, Play, Timer } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { hasStatus } from "@/api/error";
import { modelsQuery } from "@/api/queries";
import type { Agent, View } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Button, LinkButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { AgentAvatar } from "../agents/AgentAvatar";
import { AgentMissing } from "../agents/AgentMissing";
import { editAgentPath } from "../agents/paths";
import { useAgent } from "../agents/useAgent";
import { Composer } from "../composer/Composer";
import { useComposer } from "../composer/useComposer";
import { NoModel } from "../providers/NoModel";
import { Page } from "../shell/Page";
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
  if (hasStatus(agent.error, 404)) return <AgentMissing />;

  const edit = agent.data?.editable && (
    <LinkButton to={editAgentPath(agentId)} variant="ghost" small icon={Pencil}>
      {t("agents.edit")}
    </LinkButton>
  );
  const actions = (
    <>
      {edit}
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
    </>
  );
  return (
    <Page title={agent.data?.name} quiet actions={actions}>
      <div className="scroller flex min-h-0 flex-1 flex-col">
        <div className="column flex flex-1 flex-col justify-center pb-3 md:pb-[18dvh]">
          <Loaded query={agent}>
            {(loaded) => <Opening agent={loaded} temporary={temporary} onStarted={onStarted} />}
          </Loaded>
        </div>
      </div>
    </Page>
  );
}

interface OpeningProps {
  agent: Agent;
  temporary: boolean;
  onStarted: (view: View) => void;
}

function Opening({ agent, temporary, onStarted }: OpeningProps) {
  const { t } = useTranslation();
  const composer = useComposer({ agentId: agent.id, temporary, onStarted });
  const noModel = useQuery(modelsQuery).data?.length === 0 && !agent.scripted;
  return (
    <>
      <div className="flex flex-col items-center py-8 text-center max-md:my-auto">
        <AgentAvatar agent={agent} large />
        <div className="mt-4 flex max-w-full items-center gap-2.5">
          <p aria-hidden className="wrap-anywhere font-semibold text-2xl tracking-tight">
            {agent.name}
          </p>
          {agent.scripted && <Badge>{t("agents.scripted")}</Badge>}
        </div>
        <p className="wrap-anywhere mt-2 max-w-lg text-balance text-body text-muted">{agent.description}</p>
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
      {noModel ? <NoModel /> : <Composer composer={composer} agent={agent} />}
    </>
  );
}
