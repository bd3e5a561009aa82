import type { Message, Todo } from "@/api/types";

export interface TodoState {
  todos: Todo[];
  /** They began as a plan that the user accepted. */
  plan: boolean;
}

/** Gives the newest list among the messages of a branch. */
export function todosOf(messages: Message[]): TodoState | undefined {
  const calls = messages.flatMap(({ parts }) => parts.flatMap(({ call }) => (call?.todos ? call : [])));
  const todos = calls.at(-1)?.todos;
  const planned = calls.findLast(({ plan }) => plan)?.todos ?? [];
  return todos && { todos, plan: planned.some((step) => todos.some(({ text }) => text === step.text)) };
}

/** Counts the steps that are done, and those that are meant to be. */
export function progressOf(todos: Todo[]) {
  return {
    done: todos.filter(({ status }) => status === "completed").length,
    total: todos.filter(({ status }) => status !== "skipped").length,
  };
}
