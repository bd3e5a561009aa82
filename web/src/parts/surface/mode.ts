import { createContext } from "react";

/** Whether a surface takes input. While it is busy, its buttons wait. */
export const ModeContext = createContext<"live" | "busy" | "shown">("shown");

/** Set for what is drawn inside a button, where neither a block nor another button may be. */
export const InButtonContext = createContext(false);
