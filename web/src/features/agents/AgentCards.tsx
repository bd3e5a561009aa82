import { Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import type { Agent } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { AgentAvatar } from "./AgentAvatar";
import { agentPath, editAgentPath } from "./paths";

export function AgentCards({ label, titled, agents }: { label: string; titled: boolean; agents: Agent[] }) {
  if (agents.length === 0) return null;
  return (
    <section className="space-y-2.5">
      <h2 className={titled ? "font-medium text-muted" : "sr-only"}>{label}</h2>
      <ul aria-label={label} className="grid gap-3 sm:grid-cols-2">
        {agents.map((agent) => (
          <AgentCard key={agent.id} agent={agent} />
        ))}
      </ul>
    </section>
  );
}

function AgentCard({ agent }: { agent: Agent }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const draft = agent.status === "draft";
  return (
    <li className="group relative min-w-0">
      <Link
        to={draft ? editAgentPath(agent.id) : agentPath(agent.id)}
        className="flex h-full gap-3.5 rounded-card border p-4 transition-colors group-hover:border-edge group-hover:bg-sunken"
      >
        <AgentAvatar agent={agent} />
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="flex items-center gap-2 pr-7">
            <h3 className="truncate font-medium">{agent.name}</h3>
            {agent.scripted && <Badge>{t("agents.scripted")}</Badge>}
            {draft && <Badge>{t("agents.status.draft")}</Badge>}
            {agent.source === "user" && !agent.shared && !draft && <Badge>{t("common.private")}</Badge>}
          </div>
          <p className="wrap-anywhere mt-1 line-clamp-2 text-muted">{agent.description}</p>
          <p className="mt-auto truncate pt-2 text-muted text-xs">
            <span className="font-mono">{agent.id}</span>
            {" · "}
            {t(`agents.by.${agent.source}`, { name: agent.author })}
          </p>
        </div>
      </Link>
      {agent.editable && !draft && (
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
