import { createContext, use } from "react";

/** What a conversation's side panel can show. Panels.tsx draws each kind. */
export type Panel =
  | { kind: "todos" }
  | { kind: "inspector"; messageId: string }
  | { kind: "sources"; messageId: string; cited?: { number: number } }
  | { kind: "participants" }
  | { kind: "editor"; agentId?: string };

export const PanelContext = createContext<(panel: Panel | undefined) => void>(() => {});

/** Gives the function that shows a panel in place of the last, or with nothing closes it. */
export const useOpenPanel = () => use(PanelContext);
