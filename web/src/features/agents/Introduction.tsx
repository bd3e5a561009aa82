import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { modelsQuery } from "@/api/queries";
import type { Agent } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { AgentAvatar } from "./AgentAvatar";
import { ownModel } from "./models";

const switches = ["planFirst", "turnSummary"] as const;

/** Says who an agent is and what it can do, on its page. */
export function Introduction({ agent }: { agent: Agent }) {
  const { t } = useTranslation();
  const model = ownModel(useQuery(modelsQuery).data ?? [], agent);
  const tags = [
    ...(agent.capabilities ?? []).map(({ name }) => name),
    ...switches.filter((name) => agent[name]).map((name) => t(`agents.tags.${name}`)),
    ...(agent.selfCheck?.enabled ? [t("agents.tags.selfCheck")] : []),
  ];
  return (
    <>
      <AgentAvatar agent={agent} large />
      <p aria-hidden className="wrap-anywhere mt-4 font-semibold text-2xl tracking-tight">
        {agent.name}
      </p>
      <p className="mt-2 flex max-w-full flex-wrap justify-center gap-1.5 *:max-w-full *:truncate">
        <Badge tone={agent.status === "published" ? undefined : "waiting"}>
          {t(`agents.status.${agent.status}`)}
        </Badge>
        <Badge>{t(agent.scripted ? "agents.scripted" : `agents.kind.${agent.source}`)}</Badge>
        {model && !agent.scripted && <Badge>{model.name}</Badge>}
      </p>
      <p
        dir="auto"
        className="wrap-anywhere mt-3 max-w-lg whitespace-pre-line text-balance text-body text-muted"
      >
        {agent.greeting || agent.description}
      </p>
      {tags.length > 0 && (
        <ul
          aria-label={t("agents.capabilities")}
          className="mt-3 flex max-w-lg flex-wrap justify-center gap-1.5"
        >
          {[...new Set(tags)].map((tag) => (
            <li key={tag} className="max-w-56 truncate rounded-small bg-tint px-2 text-muted text-xs/6">
              {tag}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
