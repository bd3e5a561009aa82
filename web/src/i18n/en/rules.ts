import { namespace } from "../namespace";

const en = {
  rules: {
    add: "Add rule",
    anyTool: "Any tool",
    condition: "Condition",
    conditionHelp: "A CEL expression over args, tool, toolkit and risk. Leave it empty to match every call.",
    deleted: "The rule was deleted.",
    edit: "Edit rule",
    message: "Policy message",
    messageHelp: "Shown to whoever is asked to approve.",
    needsOne: "A call must match all that you fill in.",
    none: "No rule yet",
    noneText: "Add one for refunds, deletions, or whatever a person must always approve.",
    risks: "Risk levels",
    risksHelp: "Tick none to match every level.",
    text: "A call that matches a rule asks for approval in every permission mode.",
    title: "Sensitive tools",
    tools: "Tools",
    toolsHelp: "Patterns with commas between, such as crm/delete_* or *_refund.",
  },
  levels: { read: "Read", write: "Write", destructive: "Destructive" },
  trial: {
    arguments: "Arguments",
    matches: "The rule matches, so this call would ask.",
    misses: "The rule does not match this call.",
    run: "Try it",
    title: "Try it on a call",
    tool: "Tool",
    toolkit: "Toolkit",
  },
  overrides: {
    add: "Add override",
    deleted: "The override was deleted.",
    edit: "Edit override",
    none: "Every tool has the level that it gives itself.",
    risk: "Risk level",
    text: "A tool’s risk level comes from its hints or its HTTP method. Correct it here.",
    title: "Risk overrides",
  },
};

declare module "../namespace" {
  interface Namespaces {
    rules: typeof en;
  }
}

export const rules = namespace("rules", en);
