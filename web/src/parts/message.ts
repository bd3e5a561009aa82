import { createContext } from "react";

/** The id of the answer that the parts belong to. */
export const MessageIdContext = createContext("");
