import { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";

test("model settings offer and send only what the model takes", async ({ page, startParley, model }) => {
  const models = [
    { id: "plain", context_window: 128_000, max_output: 4000 },
    { id: "thinker", context_window: 128_000, reasoning: true, vision: true },
  ];
  const parley = await startParley({
    config: { titles: "first-message", providers: [{ ...model.provider, models }] },
  });
  await parley.setUp(page.request);
  const chat = new Chat(page, parley.url);
  const dialog = page.getByRole("dialog", { name: "Model settings" });
  const sent = async () => (await model.requests()).at(-1)?.body;
  await chat.open();

  await chat.button("Model settings").click();
  await dialog.getByRole("radio", { name: "1" }).check();
  await expect(dialog.getByRole("group", { name: "Reasoning" })).toHaveCount(0);
  await submit(dialog, { "Output tokens": "4001" }, "Save");
  await expect(dialog.locator("input:invalid")).toBeFocused();
  await submit(dialog, { "Output tokens": "300", "Step limit": "3" }, "Save");
  await chat.ask("First");
  expect(await sent()).toHaveProperty("temperature");
  expect(JSON.stringify(await sent())).toMatch(/"max_\w*tokens":300\b/);

  await page.reload();
  await chat.pickModel("thinker");
  await chat.button("Model settings").click();
  await expect(dialog).toContainText("VisionReasoning");
  await expect(dialog.getByLabel("Step limit")).toHaveValue("3");
  await dialog.getByRole("radio", { name: "High" }).check();
  await press(dialog, "Save");
  await chat.ask("Second");
  expect(await sent()).toMatchObject({ model: "thinker", reasoning_effort: "high" });
});

test("Ctrl+Enter can be the key that sends", async ({ chat, settings, page }) => {
  await settings.open("account");
  const saved = page.waitForResponse((response) => response.request().method() === "PUT");
  await page.getByRole("radio", { name: /\+Enter/ }).click();
  await saved;
  const loaded = page.waitForResponse("**/preferences");
  await chat.open();
  await loaded;
  await chat.input.pressSequentially("One\nTwo");
  await expect(chat.input).toHaveValue("One\nTwo");
  await chat.input.press("ControlOrMeta+Enter");
  await expect(chat.questions).toHaveText(["One Two"]);
});

test("quick prompts are managed in Settings, and inserted at the caret", async ({ chat, settings, page }) => {
  await chat.open();
  await chat.choose(chat.button("Insert a quick prompt"), "Manage prompts");
  await press(page, "New prompt");
  await settings.dialog.getByLabel("Share with everyone").check();
  await submit(settings.dialog, { Title: "Shorten", Text: "Shorten" }, "Save");
  await press(page, "Edit Shorten");
  await submit(settings.dialog, { Text: "shorten " }, "Save");
  await press(page, "Delete Shorten");
  await expect(page.getByText("No quick prompts yet")).toBeVisible();
  await press(page, "Undo");
  await expect(settings.row("Shorten")).toContainText("System");

  await chat.open();
  await chat.input.fill("Please it");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await chat.input.press(key);
  await chat.choose(chat.button("Insert a quick prompt"), "Shorten");
  await expect(chat.input).toBeFocused();
  await page.keyboard.type("all of ");
  await expect(chat.input).toHaveValue(/^Please shorten ?all of it$/);
});
