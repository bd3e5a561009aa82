import { namespace } from "../namespace";

const en = {
  address: "Address",
  addressHelp: "As the Parley server reaches it. Its settings.yml must list json under search.formats.",
  advanced: "Advanced",
  apiKey: "API key",
  engine: "Search with",
  engines: {
    brave: { help: "Brave’s own index. It needs a key.", name: "Brave" },
    none: { help: "Agents can still read a page by its address.", name: "No search" },
    provider: {
      help: "OpenAI, Anthropic, Gemini and OpenRouter search with the key that they already have, and charge for it. Chats with other models get no search.",
      name: "The model’s provider",
    },
    searxng: { help: "A search server that you run yourself.", name: "SearXNG" },
    tavily: { help: "A search service made for agents. It needs a key.", name: "Tavily" },
  },
  found_one: "The search works: it found {{count}} page.",
  found_other: "The search works: it found {{count}} pages.",
  fromConfig: "This is set in the config file. Change it there.",
  getKey: "Get a key",
  intro: "How agents with the Web toolkit find pages. Their queries go to this service.",
  keyHelp: "Stored encrypted, and never shown again.",
  keyKept: "Leave it empty to keep the saved key.",
  proxyHelp: "Only if you reach the service through a proxy of your own.",
  save: "Save",
  saved: "Saved.",
  test: "Test",
  title: "Web search",
};

declare module "../namespace" {
  interface Namespaces {
    web: typeof en;
  }
}

export const web = namespace("web", en);
