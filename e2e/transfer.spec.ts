import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { press } from "./pages/form";
import { expect, test } from "./support/browser";

const fixture = (name: string) =>
  readFile(new URL(`../internal/transfer/testdata/${name}.json`, import.meta.url), "utf8");
const importSection = (page: Page) => page.getByRole("region", { name: "Import" });
const outcome = (page: Page) => importSection(page).getByRole("status");

async function choose(page: Page, content: string | Buffer) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Choose a file");
  await (await chooser).setFiles({ name: "export", mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function download(page: Page, link: string) {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: link }).click();
  const file = await started;
  expect(file.suggestedFilename()).toMatch(/^Parley \d{4}-\d\d-\d\d\.zip$/);
  return readFile(await file.path());
}

test.beforeEach(({ settings }) => settings.open("data"));

for (const [format, title, answer] of [
  ["chatgpt", "A tower in Lisbon", "Around 1519."],
  ["claude", "Bread recipe", "14 g."],
  ["openwebui", "Weather in Oslo", "Yes, lightly."],
  ["librechat", "Prime numbers", "No: it is 7 × 13."],
] as const) {
  test(`an export from ${format} comes in once, with its branches, and the chat goes on`, async ({
    chat,
    page,
  }) => {
    await choose(page, await fixture(format));
    await expect(outcome(page)).toHaveText("Imported 1 chat.");
    await choose(page, await fixture(format));
    await expect(outcome(page)).toHaveText("No chats were imported. 1 chat had nothing new.");

    await expect(chat.sidebar.chats).toHaveText([title]);
    await chat.sidebar.chats.click();
    await expect(chat.texts.last()).toHaveText(answer);
    await expect(chat.list).toContainText(/[12]\s*\/\s*[23]/);
    await chat.ask("Tell me more");
    await expect(chat.questions.last()).toContainText("Tell me more");
    await expect(chat.answer).not.toContainText(answer);
  });
}

test("a dropped file's broken chat is named, and the rest come in", async ({ chat, page }) => {
  const text = (await fixture("claude")).replace("[", '[{"name":"Lost notes","chat_messages":null},');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "conversations.json"));
    return transfer;
  }, text);
  await page.getByText("drop the ZIP or JSON file").dispatchEvent("drop", { dataTransfer });

  await expect(outcome(page)).toHaveText("Imported 1 chat. There was 1 problem.");
  await expect(importSection(page).getByRole("listitem")).toHaveText(/^Lost notesIts messages are missing/);
  await expect(chat.sidebar.chats).toHaveText(["Bread recipe"]);
});

test("an unknown file gets a message that names the formats", async ({ page }) => {
  await choose(page, "name,age");
  await expect(page.getByRole("alert")).toContainText("ChatGPT, Claude, Open WebUI, LibreChat and Parley");
});

test("an import goes on behind another page, and can be cancelled", async ({ page }) => {
  await page.route("**/api/import", () => {});
  await choose(page, await fixture("claude"));
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await page.getByRole("link", { name: "Your data" }).click();
  await expect(page.getByRole("progressbar", { name: "Import" })).toBeVisible();
  await press(page, "Cancel");
  await expect(outcome(page)).toContainText("The import was cancelled.");
});

test("all history is deleted after asking, and an export brings it back", async ({
  chat,
  settings,
  page,
}) => {
  await choose(page, (await fixture("openwebui")) + (await fixture("claude")));
  await expect(outcome(page)).toHaveText("Imported 2 chats.");
  expect((await download(page, "Export as Markdown")).includes("Bread recipe.md")).toBe(true);
  const archive = await download(page, "Export as JSON");

  await press(page, "Delete all history");
  await press(settings.dialog, "Cancel");
  await expect(chat.sidebar.chats).toHaveCount(2);
  await press(page, "Delete all history");
  await press(settings.dialog, "Delete");
  await expect(settings.dialog).toBeHidden();
  await expect(chat.sidebar.chats).toHaveCount(0);

  await choose(page, archive);
  await expect(chat.sidebar.chats).toHaveText(["Weather in Oslo", "Bread recipe"]);
  await chat.sidebar.chats.first().click();
  await expect(chat.list.getByRole("img", { name: "image.png" })).toHaveJSProperty("naturalWidth", 1);
});
