import { namespace } from "../namespace";

const en = {
  kinds: { agent: "Agent", file: "File", model: "Model", skill: "Skill", tool: "Tool", toolkit: "Toolkit" },
  menu: {
    attach: "Attach files",
    library: "File from the library",
    builtin: "Built in, for this chat",
    manageSkills: "Manage skills",
    participant: "Agent, toolkit or model",
    skills: "Skills",
  },
  panel: {
    addAgent: "Add agent",
    addToolkit: "Add toolkit",
    answers: "Answers next",
    broken: "Left out: {{cause}}",
    fromAgent_one: "{{count}} tool, from {{name}}",
    fromAgent_other: "{{count}} tools, from {{name}}",
    newToolkit: "New toolkit",
    noToolkits: "No tools yet. A toolkit that you add here is for whichever agent answers.",
    remove: "Remove {{name}}",
    switch: "Switch",
    switchTo: "Switch to {{name}}",
    title: "Participants",
  },
  picks: {
    any: "Any tool of {{name}}",
    label: "Suggestions",
    tools_one: "{{count}} tool",
    tools_other: "{{count}} tools",
  },
  unconnected: "{{name}} needs your own account. You can chat without it.",
};

declare module "../namespace" {
  interface Namespaces {
    participants: typeof en;
  }
}

export const castWords = namespace("participants", en);
