import { createContext } from "react";
import type { Message, Source } from "@/api/types";

/** The messages that are loaded, among which an answer's citations are looked up. */
export const ThreadContext = createContext<Message[]>([]);

export const foundBy = ({ parts }: Message): Source[] => parts.flatMap(({ call }) => call?.sources ?? []);

/** Gives what a number means in a message: the newest source that has it, there or earlier. */
export function lookUp(messages: Message[], messageId: string, number: number): Source | undefined {
  const upTo = messages.slice(0, messages.findIndex(({ id }) => id === messageId) + 1);
  return upTo.flatMap(foundBy).findLast((source) => source.number === number);
}
