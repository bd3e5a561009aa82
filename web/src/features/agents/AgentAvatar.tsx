import { Compass, Sparkles } from "lucide-react";
import type { Agent } from "@/api/types";
import { cx } from "@/lib/cx";

type Look = Pick<Agent, "name" | "icon"> & Partial<Pick<Agent, "scripted" | "source">>;

export function AgentAvatar({ agent, large }: { agent: Look; large?: boolean }) {
  const Icon = agent.scripted ? Compass : Sparkles;
  return (
    <span
      aria-hidden
      className={cx(
        "grid shrink-0 place-items-center overflow-hidden bg-accent-soft font-semibold text-accent uppercase",
        large ? "size-12 rounded-card text-xl" : "size-9 rounded-control text-base",
      )}
    >
      {agent.source === "builtin" ? (
        <Icon className={large ? "size-6" : "size-4.5"} />
      ) : (
        agent.icon || Array.from(agent.name)[0]
      )}
    </span>
  );
}
