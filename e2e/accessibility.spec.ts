import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";
import { ADMIN } from "./support/parley";

const RICH_ANSWER = `## Result

See [the guide](https://example.test/guide), or run \`make test\`.

| Region | Orders this quarter | Orders last quarter | Change since last year | Returns |
|-|-|-|-|-|
| North | 1,204 | 1,100 | +9% | 12 |

- [x] Counted

\`\`\`js
const total = sum(orders.map((order) => order.amount), 0, "a line that is too long for a phone"); // all
\`\`\``;

const screens = {
  "a light desktop": { colorScheme: "light", viewport: { width: 1440, height: 900 } },
  "a dark phone": {
    colorScheme: "dark",
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  },
} as const;

for (const [name, screen] of Object.entries(screens)) {
  test.describe(`on ${name}`, () => {
    test.use({ ...screen, reducedMotion: "reduce" });

    test("the first run and sign-in pass axe", async ({ page, startParley, model }) => {
      const parley = await startParley();
      await page.goto(await parley.setupLink());
      await check(page, "Create the first account");
      await submit(
        page,
        { Name: ADMIN.name, Email: ADMIN.email, Password: ADMIN.password },
        "Create account",
      );
      await page.getByRole("radio", { name: "OpenAI-compatible" }).check();
      await submit(page, { Address: `${model.url}/v1` }, "Connect");
      await press(page, "Edit fake");
      await check(page, "Context window");

      await page.context().clearCookies();
      await page.reload();
      await check(page, "Sign in to Parley");
    });

    test("the catalog and a conversation pass axe", async ({ chat, page, model }) => {
      const calls = [call("look_up", { topic: "orders" }), call("add_note", { text: "Count the orders" })];
      await model.script("orders", { reasoning: "I should look.", calls }, { text: RICH_ANSWER });
      await page.goto(chat.url);
      await check(page, "Helper");
      await chat.open("helper");
      await check(page, "small");
      await chat.send("Count the orders");
      await check(page, "Run add_note?");
      await press(chat.approval, "Approve");
      await chat.unfoldWork();
      await expect(chat.answer.locator(".hljs-keyword")).toBeVisible();
      await check(page, "Completed");
      await page.keyboard.press("ControlOrMeta+k");
      await check(page, "New agent");
    });

    test("a long chat, its diagrams and its dialogs pass axe", async ({ chat, page, model }) => {
      await model.script("Draw", { text: "$$x^2$$\n\n```mermaid\nflowchart LR\n  Order --> Ship\n```" });
      await page.goto(`${chat.url}/c/${await chat.seed(4)}`);
      await chat.ask("Draw it");
      await expect(chat.button("Full screen")).toBeVisible();
      await chat.button("Open the outline").click();
      await check(page, "Question 2");
      await page.keyboard.press("Escape");
      await chat.button("Model settings").click();
      await check(page, "Creativity");
      await page.keyboard.press("Escape");
      await chat.button(/^Context:/).click();
      await press(page.getByRole("dialog"), "Settings");
      await check(page, "Maximum tokens");
      await page.keyboard.press("Escape");
      await chat.choose(chat.button("Chat actions"), "Playback");
      await check(page, "1 of 10");
    });

    test("sharing, searching and the trash pass axe", async ({ chat, page }) => {
      const dialog = page.getByRole("dialog");
      await page.goto(`${chat.url}/c/${await chat.seed(5)}`);
      await chat.choose(chat.button("Chat actions"), "Share");
      await dialog.getByRole("radio", { name: "Chosen questions" }).check();
      await dialog.getByRole("checkbox", { name: "Question 2" }).check();
      await check(page, "Who can open it");
      await press(dialog, "Preview");
      await check(page, "Create link");
      await press(dialog, "Create link");
      await page.goto(await dialog.getByLabel("Link").inputValue());
      await check(page, "Hello from");
      await page.goto(`${chat.url}/trash`);
      await check(page, "The trash is empty");
      await page.keyboard.press("ControlOrMeta+k");
      await page.getByRole("combobox").fill("hello");
      await check(page, "from the fake model");
    });

    test("the settings and the agent editor pass axe", async ({ chat, settings, page }) => {
      await settings.open("account");
      await check(page, "This browser");
      await settings.open("models");
      await check(page, "Config file");
      await settings.open("toolkits");
      await press(page, "Add toolkit");
      await check(page, "Add header");
      await page.goto(`${chat.url}/agents/new`);
      await check(page, "Add toolkit");
    });
  });
}

test.describe("on a phone", () => {
  test.use(screens["a dark phone"]);

  test("the sidebar is a sheet that closes once a place is picked", async ({ chat, page }) => {
    await chat.open();
    await chat.ask("Hello");
    await expect(chat.sidebar.root).toBeHidden();
    await press(page, "Open sidebar");
    await check(page, "New chat");
    await chat.sidebar.go("Agents");
    await expect(chat.sidebar.root).toBeHidden();
    await expect(page.getByRole("link", { name: "Helper" })).toBeVisible();
  });
});
