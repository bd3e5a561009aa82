import { namespace } from "../namespace";

const en = {
  todos: {
    chip: "{{name}} {{done, number}}/{{total, number}}",
    none: "No to-dos",
    noneText: "When the agent plans its work, the steps show here.",
    plan: "Plan",
    progress: "{{done, number}} of {{total, number}} done",
    status: { pending: "Pending", in_progress: "In progress", completed: "Completed", skipped: "Skipped" },
    title: "To-dos",
  },
};

declare module "../namespace" {
  interface Namespaces {
    control: typeof en;
  }
}

export const control = namespace("control", en);
