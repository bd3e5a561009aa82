import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { agentsQuery, modelsQuery } from "@/api/queries";
import type { Agent } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { IconButton, LinkButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { NoModel } from "../providers/NoModel";
import { DocumentPage } from "../shell/Page";
import { AgentAvatar } from "./AgentAvatar";
import { agentPath, editAgentPath } from "./paths";

export function Catalog() {
  const { t } = useTranslation();
  const agents = useQuery(agentsQuery);
  const models = useQuery(modelsQuery);
  const create = (
    <LinkButton to="/agents/new" icon={Plus}>
      {t("agents.new")}
    </LinkButton>
  );
  return (
    <DocumentPage title={t("agents.title")} action={create}>
      <Loaded query={agents}>
        {(list) => (
          <ul aria-label={t("agents.title")} className="grid gap-3 sm:grid-cols-2">
            {list.map((agent) => (
              <AgentCard key={agent.id} agent={agent} />
            ))}
          </ul>
        )}
      </Loaded>
      {agents.data && models.data?.length === 0 && <NoModel />}
    </DocumentPage>
  );
}

function AgentCard({ agent }: { agent: Agent }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  return (
    <li className="group relative min-w-0">
      <Link
        to={agentPath(agent.id)}
        className="flex h-full gap-3.5 rounded-card border p-4 transition-colors group-hover:border-edge group-hover:bg-sunken sm:min-h-25"
      >
        <AgentAvatar agent={agent} />
        <div className="min-w-0">
          <div className="flex items-center gap-2 pr-7">
            <h2 className="truncate font-medium">{agent.name}</h2>
            {agent.scripted && <Badge>{t("agents.scripted")}</Badge>}
            {agent.source === "user" && !agent.shared && <Badge>{t("common.private")}</Badge>}
          </div>
          <p className="wrap-anywhere mt-1 line-clamp-2 text-muted">{agent.description}</p>
        </div>
      </Link>
      {agent.editable && (
        <IconButton
          icon={Pencil}
          label={t("common.editNamed", { name: agent.name })}
          className="on-demand absolute top-2.5 right-2.5"
          onClick={() => navigate(editAgentPath(agent.id))}
        />
      )}
    </li>
  );
}
