import { Chat } from "../pages/chat";
import { Settings } from "../pages/settings";
import { expect, test as servers } from "./servers";

interface Pages {
  /** The workspace, signed in as the admin. */
  chat: Chat;
  settings: Settings;
}

/** Adds page objects to the servers, and fails a test whose page throws or breaks its content policy. */
export const test = servers.extend<Pages>({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on(
      "console",
      (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
    );
    await use(context);
    expect(faults).toEqual([]);
  },

  chat: async ({ page, parley }, use) => {
    await parley.setUp(page.request);
    await use(new Chat(page, parley.url));
  },

  settings: async ({ chat }, use) => {
    await use(new Settings(chat.page, chat.url));
  },
});

export { expect };
