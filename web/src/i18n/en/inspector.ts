import { namespace } from "../namespace";

const en = {
  inspector: {
    cached: "From cache",
    cachedShare: "{{share, number(style: percent)}} cached",
    cacheWrite: "Written to cache",
    calls: "Calls",
    cost: "Cost",
    first: "First output after",
    gone: "Not on this branch",
    goneText: "Choose “Inspect run” under another answer.",
    input: "Tokens in",
    kind: { answer: "Model call", check: "Self-check", recap: "Summary", failed: "Failed attempt" },
    noFigures: "It has no figures.",
    none: "No calls were recorded for this answer.",
    output: "Tokens out",
    reasoning: "Of which reasoning",
    started: "Started",
    time: "Time",
    timeline: "Timeline",
    title: "Run inspector",
    tokens: "{{input}} in · {{output}} out",
    unknown: "Unknown",
  },
  sent: {
    call: "Call of {{tool}}",
    instructions: "Instructions",
    messages_one: "{{count}} message",
    messages_other: "{{count}} messages",
    result: "Result of {{tool}}",
    schema: "Schema",
    title: "What was sent",
    tools_one: "{{count}} tool",
    tools_other: "{{count}} tools",
  },
};

declare module "../namespace" {
  interface Namespaces {
    inspector: typeof en;
  }
}

export const inspector = namespace("inspector", en);
