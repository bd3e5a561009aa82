import { namespace } from "../namespace";

const en = {
  add: "Add a memory",
  clear: "Delete all memories",
  clearText: "Agents will start again from nothing. Your chats stay. This cannot be undone.",
  deleted: "The memory was deleted.",
  edit: "Edit the memory",
  empty: "Nothing is remembered yet",
  emptyText: "Tell an agent that has memory something about you, or add it here.",
  intro: "What agents with memory know about you. Nobody else sees it.",
  manage: "Manage memories",
  preference: "Preference",
  preferenceHelp: "It says how to answer, so it is recalled whatever the subject.",
  recalled_one: "Recalled {{count}} memory",
  recalled_other: "Recalled {{count}} memories",
  saved: "Saved to memory: {{text}}",
  text: "Memory",
  use: "Let agents use memory",
  useHelp: "Off, no agent saves or recalls anything, or searches your chats. What is here stays.",
};

declare module "../namespace" {
  interface Namespaces {
    memory: typeof en;
  }
}

export const memory = namespace("memory", en);
