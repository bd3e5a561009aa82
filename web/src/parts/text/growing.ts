import { createContext } from "react";

/** Whether the block of Markdown around is still being written. */
export const GrowingContext = createContext(false);
