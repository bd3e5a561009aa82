import { createContext } from "react";
import type { Agent } from "@/api/types";

/** Makes the chat inside it an editor's test chat, in which an agent's draft answers. */
export const TrialContext = createContext<{ agent: Agent; save: () => Promise<unknown> } | undefined>(
  undefined,
);
