import { Compass, Sparkles } from "lucide-react";
import type { Agent } from "@/api/types";
import { cx } from "@/lib/cx";

export function AgentAvatar({ agent, large }: { agent: Agent; large?: boolean }) {
  const Icon = agent.scripted ? Compass : Sparkles;
  return (
    <span
      aria-hidden
      className={cx(
        "grid shrink-0 place-items-center bg-accent-soft font-semibold text-accent uppercase",
        large ? "size-12 rounded-card text-xl" : "size-9 rounded-control",
      )}
    >
      {agent.source === "builtin" ? (
        <Icon className={large ? "size-6" : "size-4.5"} />
      ) : (
        Array.from(agent.name)[0]
      )}
    </span>
  );
}
