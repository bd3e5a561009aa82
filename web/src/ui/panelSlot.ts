import { createContext } from "react";

/** The place beside the page where a side panel is drawn. */
export const PanelSlotContext = createContext<HTMLElement | null>(null);
