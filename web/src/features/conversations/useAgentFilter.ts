import { useState } from "react";
import { useLocation, useRoute } from "wouter";
import { useStored } from "@/lib/useStored";
import { newChatPath } from "../agents/paths";
import { useUser } from "../auth/session";

/**
 * Gives the agent whose chats the sidebar lists, or nothing for all. On an
 * agent's page it is that agent, until the user chooses otherwise.
 */
export function useAgentFilter(): [string, (agentId: string) => void] {
  const [stored, store] = useStored(`agent.${useUser().id}`);
  const [path] = useLocation();
  const [, page] = useRoute("/chat/:agentId");
  const [overruledAt, overrule] = useState<string>();
  if (overruledAt && overruledAt !== path) overrule(undefined);
  const choose = (agentId: string) => {
    overrule(path);
    store(agentId);
  };
  // New chat is the default agent's page too, and there all chats stay in sight.
  return [page && path !== newChatPath && overruledAt !== path ? page.agentId : stored, choose];
}
