import { useQuery } from "@tanstack/react-query";
import { Pencil, Play } from "lucide-react";
import { useTranslation } from "react-i18next";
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

interface WelcomeProps {
  agentId: string;
  onStarted: (view: View) => void;
}

export function Welcome({ agentId, onStarted }: WelcomeProps) {
  const { t } = useTranslation();
  const agent = useAgent(agentId);
  if (hasStatus(agent.error, 404)) return <AgentMissing />;

  const edit = agent.data?.editable && (
    <LinkButton to={editAgentPath(agentId)} variant="ghost" small icon={Pencil}>
      {t("agents.edit")}
    </LinkButton>
  );
  return (
    <Page title={agent.data?.name} quiet actions={edit}>
      <div className="scroller flex min-h-0 flex-1 flex-col">
        <div className="column flex flex-1 flex-col justify-center pb-3 md:pb-[18dvh]">
          <Loaded query={agent}>{(loaded) => <Opening agent={loaded} onStarted={onStarted} />}</Loaded>
        </div>
      </div>
    </Page>
  );
}

function Opening({ agent, onStarted }: { agent: Agent; onStarted: (view: View) => void }) {
  const { t } = useTranslation();
  const composer = useComposer({ agentId: agent.id, onStarted });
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
      {noModel ? <NoModel /> : <Composer composer={composer} agent={agent} />}
    </>
  );
}
