import type { Participants } from "@/api/types";
import { toggled } from "@/lib/useFields";
import { toastError } from "@/ui/Toasts";
import type { ComposerState } from "../composer/useComposer";

/** Gives the ways to change who and what is in a chat. */
export function castOf({ agent, agentId, participants, recast }: ComposerState) {
  const { agents = [], toolkits = [], without = [] } = participants;
  const change = (lists: Participants, next?: string) => {
    const filled = Object.entries({ ...participants, ...lists }).filter(([, list]) => list?.length);
    recast({ ...(next && { agentId: next }), participants: Object.fromEntries(filled) }).catch(toastError);
  };
  const agentHas = (id: string) =>
    agent?.toolkits.some((ref) => ref.split("/")[0] === id) ||
    (id === "todos" && agent?.todos) ||
    (id === "memory" && agent?.memory);

  return {
    agents: [agentId, ...agents],
    switchTo: (id: string) => change({ agents: toggled(toggled(agents, agentId, true), id, false) }, id),
    /** Takes an agent out. If it is the one that answers, the one before it takes over. */
    removeAgent: (id: string) =>
      id === agentId
        ? change({ agents: agents.slice(0, -1) }, agents.at(-1))
        : change({ agents: toggled(agents, id, false) }),
    has: (id: string) => toolkits.includes(id) || Boolean(agentHas(id) && !without.includes(id)),
    setToolkit: (id: string, on: boolean) =>
      change({
        toolkits: toggled(toolkits, id, on && !(agentHas(id) && without.includes(id))),
        without: toggled(without, id, !on && Boolean(agentHas(id))),
      }),
  };
}
