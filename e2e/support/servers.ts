import { test as base, expect } from "@playwright/test";
import { FakeModel } from "./model";
import { Parley, type ParleyOptions } from "./parley";
import { startTools, type Tools } from "./tools";

interface Servers {
  /** The fake model's command line. */
  modelFlags: string;
  model: FakeModel;
  tools: Tools;
  /** Replaces keys of the usual config file. */
  config: object;
  prefix: string | undefined;
  /** Starts a server that is stopped with the test. */
  startParley: (options?: ParleyOptions) => Promise<Parley>;
  /** A server with the models fake/small and fake/large, and the agents helper and hasty. */
  parley: Parley;
  /** An API token of that server's admin. */
  token: string;
}

/** Gives each test servers of its own. None of this needs a browser. */
export const test = base.extend<Servers>({
  modelFlags: ["", { option: true }],
  config: [{}, { option: true }],
  prefix: [undefined, { option: true }],

  model: async ({ modelFlags }, use) => {
    const model = await FakeModel.start(...modelFlags.split(" ").filter(Boolean));
    await use(model);
    await model.stop();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  tools: async ({}, use) => {
    const tools = await startTools();
    await use(tools);
    await tools.close();
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  startParley: async ({}, use, info) => {
    const started: Parley[] = [];
    await use(async (options) => {
      const parley = await Parley.start(options);
      started.push(parley);
      return parley;
    });
    for (const parley of started) {
      await parley.stop();
      if (info.status !== info.expectedStatus) await info.attach("server log", { body: parley.log });
    }
  },

  parley: async ({ startParley, model, tools, config, prefix }, use) => {
    const usual = {
      titles: "first-message",
      providers: [model.provider],
      toolkits: [{ id: "notes", kind: "mcp", url: tools.url }],
      agents: [
        { id: "helper", name: "Helper", model: "fake/small", toolkits: ["notes"] },
        {
          id: "hasty",
          name: "Hasty",
          model: "fake/small",
          fallback: ["fake/large"],
          toolkits: ["notes"],
          step_limit: 2,
        },
      ],
    };
    await use(await startParley({ config: { ...usual, ...config }, prefix }));
  },

  token: async ({ parley, request }, use) => {
    await parley.setUp(request);
    const response = await request.post(`${parley.url}/api/me/tokens`, { data: { name: "tests" } });
    await expect(response).toBeOK();
    await use((await response.json()).token);
  },
});

export { expect };
