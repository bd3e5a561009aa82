import { t } from "i18next";
import type { Agent } from "@/api/types";

const MOST = 3;

/** Gives an agent's suggested prompts, or else some that follow from what it can do. */
export function startersOf(agent: Agent): string[] {
  if (agent.starters?.length || agent.scripted) return agent.starters ?? [];
  const derived = (agent.capabilities ?? []).flatMap(({ kind, id, name }) => {
    if (kind !== "builtin") return t(`agents.starters.${kind}`, { name });
    return id === "tasks" || id === "memory" ? t(`agents.starters.${id}`) : [];
  });
  if (agent.planFirst) derived.unshift(t("agents.starters.plan"));
  const general =
    agent.source === "builtin" ? (["explain", "draft", "compare"] as const) : (["help"] as const);
  const fallback = general.map((name) => t(`agents.starters.${name}`));
  return [...new Set(agent.source === "builtin" ? fallback : [...derived, ...fallback])].slice(0, MOST);
}
