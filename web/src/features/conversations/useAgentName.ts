import { useQuery } from "@tanstack/react-query";
import { agentsQuery } from "@/api/queries";

/** Gives an agent's name, or its id if it is gone. */
export function useAgentName(id: string): string {
  return (
    useQuery({ ...agentsQuery, refetchOnMount: false }).data?.find((agent) => agent.id === id)?.name ?? id
  );
}
