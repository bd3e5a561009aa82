import type { Page } from "@playwright/test";
import { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";
import { call, HELLO } from "./support/model";
import { ADMIN, type Parley } from "./support/parley";

async function createAdmin(page: Page, parley: Parley) {
  await page.goto(await parley.setupLink());
  await submit(page, { Name: ADMIN.name, Email: ADMIN.email, Password: ADMIN.password }, "Create account");
  await expect(page.getByRole("heading", { name: "Connect a model" })).toBeVisible();
  return new Chat(page, parley.url);
}

const preset = (page: Page, name: string) => page.getByRole("radio", { name });

test("from an empty data folder to an approved MCP call and its answer", async ({
  page,
  startParley,
  model,
  tools,
}) => {
  const chat = await createAdmin(page, await startParley());

  await preset(page, "OpenAI-compatible").check();
  await submit(page, { Address: `${model.url}/v1` }, "Connect");
  await expect(page.getByRole("checkbox", { name: "fake" })).toBeChecked();
  await press(page, "Start chatting");
  await expect(chat.input).toBeFocused();
  await chat.ask("Hello");
  await expect(chat.answer).toContainText(HELLO);

  await chat.sidebar.go("Agents");
  await page.getByRole("link", { name: "New agent" }).click();
  await submit(page, { Name: "Scribe", Instructions: "Keep notes." }, "Add toolkit");
  const dialog = page.getByRole("dialog");
  await submit(dialog, { Name: "Notes", Address: tools.url }, "Test");
  await expect(dialog).toContainText("It has 3 tools");
  await press(dialog, "Save");
  await expect(page.getByRole("checkbox", { name: "Notes" })).toBeChecked();
  await press(page, "Publish");

  await model.script(
    "Remember",
    { calls: [call("add_note", { text: "Buy milk" })] },
    { text: "Done: {{result}}" },
  );
  await chat.send("Remember the milk");
  await expect(chat.approval).toContainText("Run add_note?");
  await expect(chat.approval).toContainText('"text": "Buy milk"');
  expect(tools.notes).toEqual([]);
  await press(chat.approval, "Approve");

  await chat.expectStatus("Completed");
  await expect(chat.answer).toContainText("Done: Saved note 1.");
  expect(tools.notes).toEqual(["Buy milk"]);
});

test("the tour needs no model", async ({ page, startParley }) => {
  const chat = await createAdmin(page, await startParley());
  await page.getByRole("link", { name: "Take the tour" }).click();
  await expect(page.getByText("Scripted", { exact: true })).toBeVisible();
  await expect(chat.button(/^Model:/)).toHaveCount(0);

  await press(page, "Show me around");
  await chat.expectStatus("Waiting for you");
  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
  await chat.unfoldWork();
  await expect(chat.answer.getByRole("button", { name: "Reasoning" }).first()).toBeVisible();

  await chat.sidebar.go("New chat");
  await expect(page.getByRole("link", { name: "Connect a model" })).toBeVisible();
});

test("set-up needs the printed link", async ({ page, startParley }) => {
  const parley = await startParley();
  await page.goto(parley.url);
  await expect(page.getByText("open the set-up link")).toBeVisible();

  await page.goto(`${parley.url}/setup?token=wrong`);
  await submit(page, { Name: ADMIN.name, Email: ADMIN.email, Password: ADMIN.password }, "Create account");
  await expect(page.getByRole("alert")).toContainText("link");
});

test("a key in the environment is offered, and never shown", async ({ page, startParley }) => {
  await createAdmin(page, await startParley({ env: { ANTHROPIC_API_KEY: "not-a-real-key" } }));
  await expect(preset(page, "Anthropic")).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "Use the key in ANTHROPIC_API_KEY" })).toBeChecked();
  expect(await page.content()).not.toContain("not-a-real-key");
});

test.describe("with a provider that wants a key", () => {
  test.use({ modelFlags: "-key=right-key" });

  test("a wrong key shows the provider's own words", async ({ page, startParley, model }) => {
    const chat = await createAdmin(page, await startParley());
    await preset(page, "OpenAI-compatible").check();
    await submit(page, { Address: `${model.url}/v1`, "API key": "wrong-key" }, "Connect");
    await expect(page.getByText("Incorrect API key provided")).toBeVisible();

    await submit(page, { "API key": "right-key" }, "Connect");
    await press(page, "Start chatting");
    await expect(chat.input).toBeVisible();
  });
});

test.describe("with an Ollama that has no model", () => {
  test.use({ modelFlags: "-models=" });

  test("one can be downloaded", async ({ page, startParley, model }) => {
    const chat = await createAdmin(page, await startParley());
    await preset(page, "Ollama").check();
    await submit(page, { Address: model.url }, "Connect");

    await submit(page, { "Model to download": "missing" }, "Download");
    await expect(page.getByRole("alert")).toContainText("file does not exist");
    await submit(page, { "Model to download": "tiny" }, "Download");
    await press(page, "Start chatting");
    await chat.ask("Hello");
    await expect(chat.answer.locator("footer")).toContainText("tiny");
  });
});
