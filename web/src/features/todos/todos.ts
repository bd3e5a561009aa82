import type { Message, Todo } from "@/api/types";

export interface TodoState {
  todos: Todo[];
  /** They began as a plan that the user accepted. */
  plan: boolean;
}

/** Gives the newest list among the messages of a branch, unless that is empty. */
export function todosOf(messages: Message[]): TodoState | undefined {
  for (const { parts } of messages.toReversed()) {
    const todos = parts.findLast(({ call }) => call?.todos)?.call?.todos;
    if (todos) return { todos, plan: parts.some(({ call }) => call?.plan) };
  }
}

/** Counts the steps that are done, and those that are meant to be. */
export function progressOf(todos: Todo[]) {
  return {
    done: todos.filter(({ status }) => status === "completed").length,
    total: todos.filter(({ status }) => status !== "skipped").length,
  };
}
