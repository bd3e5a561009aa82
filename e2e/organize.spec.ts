import { readFile } from "node:fs/promises";
import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

const HOUR = 3_600_000;

test.describe("in Auckland", () => {
  test.use({ timezoneId: "Pacific/Auckland" });

  test("chats are grouped by the reader's own days, and move on at midnight", async ({ chat, page }) => {
    // Half past midnight on a Wednesday there, when it is still Tuesday in UTC.
    const now = Date.parse("2026-06-09T12:30:00Z");
    const ago = { "Just now": 0.2, "An hour ago": 1, "On Sunday": 60, "Last month": 800 };
    const data = Object.entries(ago).map(([title, hours]) => {
      const at = new Date(now - hours * HOUR).toISOString();
      const chat_messages = [{ uuid: title, sender: "human", text: title, created_at: at }];
      return { uuid: title, name: title, created_at: at, updated_at: at, chat_messages };
    });
    await expect(await page.request.post(`${chat.url}/api/import`, { data })).toBeOK();
    await page.clock.install({ time: now });
    await chat.open();
    const { sidebar } = chat;
    await expect(sidebar.group("Today")).toHaveText(["Just now"]);
    await expect(sidebar.group("Yesterday")).toHaveText(["An hour ago"]);
    await expect(sidebar.group("This week")).toHaveText(["On Sunday"]);
    await expect(sidebar.group("Older")).toHaveText(["Last month"]);

    await page.clock.fastForward(24 * HOUR);
    await expect(sidebar.group("Yesterday")).toHaveText(["Just now"]);
  });
});

test("an entry shows how its last turn stands, live, and its details on demand", async ({
  chat,
  model,
  page,
}) => {
  await model.script("Endless", { text: "On and", endless: true, delayMs: 50 });
  await model.script("Guarded", { calls: [call("add_note", { text: "a" })] });
  await model.script("Broken", { status: 403, error: "No." });
  const icon = (name: string) => chat.sidebar.chats.first().getByRole("img", { name });
  await chat.open("helper");
  await chat.send("Endless");
  await expect(icon("Running")).toBeVisible();
  await press(page, "Stop");
  await expect(icon("Last turn interrupted")).toBeVisible();
  await chat.send("Guarded");
  await expect(icon("Waiting for you")).toBeVisible();
  await chat.send("Broken");
  await expect(icon("Last turn failed")).toBeVisible();

  await expect(chat.sidebar.chats).toHaveAttribute("title", /^Endless\nBroken\nHelper · .* · 6 messages$/);
  await chat.sidebar.choose("List options", "Detailed view");
  await page.reload();
  await expect(chat.sidebar.chats).toHaveText([/Endless.*Broken.*Helper · .* · 6 messages/]);
});

test("the list is filtered by agent, pages on, and collapses", async ({ chat, page }) => {
  await chat.open("helper");
  await chat.ask("With the helper");
  for (let i = 0; i < 51; i++) await chat.seed(1);
  await page.reload();
  const { sidebar } = chat;
  await expect(sidebar.chats).toHaveCount(50);
  await press(sidebar.root, "Show more");
  await expect(sidebar.chats).toHaveCount(52);

  await sidebar.choose("List options", "Filter by agent", "Helper");
  await expect(sidebar.chats).toHaveText(["With the helper"]);
  await press(page, "Show all agents");
  await expect(sidebar.chats).toHaveCount(50);

  await press(page, "Hide sidebar");
  await page.reload();
  await expect(chat.input).toBeVisible();
  await expect(sidebar.root).toBeHidden();
  await press(page, "Open sidebar");
  await expect(sidebar.root).toBeVisible();
});

test("chats are pinned, and moved by menu and by dragging, in every tab", async ({ chat, page }) => {
  const { sidebar } = chat;
  const dialog = page.getByRole("dialog");
  for (const title of ["Tea", "Jam", "Ink"]) {
    await chat.open();
    await chat.ask(title);
  }
  const other = await chat.inNewTab();
  // A tab in the background draws once a second, and every click would wait for that.
  await page.bringToFront();
  await sidebar.act("Ink", "Pin");
  await expect(sidebar.group("Pinned")).toBeFocused();
  await sidebar.act("Tea", "Move to", "New folder");
  await submit(dialog, { Name: "Food" }, "Save");
  await sidebar.group("Today").dragTo(sidebar.root.getByRole("button", { name: "Food", exact: true }));
  for (const tab of [other, chat]) {
    await tab.page.bringToFront();
    await press(tab.sidebar.root, "Food");
    await expect(tab.sidebar.group("Pinned")).toHaveText(["Ink"]);
    await expect(tab.sidebar.group("Food")).toHaveText(["Jam", "Tea"]);
    await expect(tab.sidebar.group("Today")).toHaveCount(0);
  }

  await sidebar.group("Food").first().click({ button: "right" });
  await page.getByRole("menuitem", { name: "Move to" }).click();
  await page.getByRole("menuitem", { name: "Back to the list" }).click();
  await sidebar.choose("Actions for the folder Food", "Rename");
  await submit(dialog, { Name: "Drinks" }, "Save");
  await expect(other.sidebar.group("Drinks")).toHaveText(["Tea"]);

  const download = page.waitForEvent("download");
  await sidebar.choose("Actions for the folder Drinks", "Export", "Markdown");
  expect((await download).suggestedFilename()).toMatch(/drinks.*\.zip$/i);
  await sidebar.choose("Actions for the folder Drinks", "Delete");
  await press(dialog, "Delete");
  await sidebar.act("Ink", "Unpin");
  await expect(other.sidebar.group("Today")).toHaveText(["Ink", "Jam", "Tea"]);
});

test("the trash restores a chat, or deletes it for good", async ({ chat, page }) => {
  for (const title of ["Keep", "Drop", "Drop too"]) {
    await chat.open();
    await chat.ask(title);
    await chat.sidebar.act(title, "Delete");
    await expect(chat.sidebar.chats).toHaveCount(0);
  }
  await chat.sidebar.choose("List options", "Trash");
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows).toHaveText([/Drop too.*Deleted for good on/, /Drop/, /Keep/]);
  await press(page, "Restore Keep");
  await press(page, "Delete for good Drop");
  await press(page.getByRole("dialog"), "Delete for good");
  await expect(rows).toHaveText([/Drop too/]);
  const [kept] = (await (await page.request.get(`${chat.url}/api/conversations`)).json()).items;
  await page.request.delete(`${chat.url}/api/conversations/${kept.id}`);
  await press(page, "Restore Keep");
  await expect(rows).toHaveCount(1);
  await press(page, "Empty trash");
  await press(page.getByRole("dialog"), "Delete for good");
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await expect(chat.sidebar.chats).toHaveText(["Keep"]);
});

test("Info gives the id and the count, and Clear keeps all but the messages", async ({ chat, page }) => {
  const dialog = page.getByRole("dialog");
  await chat.open("helper");
  await chat.ask("First words");
  await chat.choose(chat.button("Chat actions"), "Info");
  await expect(dialog).toContainText(new RegExp(`Helper.*Messages2.*Created.*20\\d\\d.*${chat.id}`));
  await page.keyboard.press("Escape");

  await chat.choose(chat.button("Chat actions"), "Clear messages");
  await press(dialog, "Clear messages");
  await expect(chat.questions).toHaveCount(0);
  await chat.ask("New words");
  await expect(chat.questions).toHaveText(["New words"]);
  await expect(chat.sidebar.chats).toHaveText(["First words"]);
});

test("Ctrl+K shows snippets, and jumps to a message far back", async ({ chat, model, page }) => {
  await model.script("Question 2", { text: "Try the crème brûlée, or 北京烤鸭." });
  await page.goto(`${chat.url}/c/${await chat.seed(2)}`);
  await model.script("Question", { text: "Nothing here." });
  for (let turn = 0; turn < 30; turn++) {
    const data = { clientId: `${turn}`, agentId: "assistant", text: "Question" };
    await page.request.post(`${chat.url}/api/conversations/${chat.id}/messages`, { data });
    await chat.expectStatus("Completed");
  }
  await chat.sidebar.go("Agents");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.insertText("烤鸭");
  await expect(page.getByRole("option").locator("mark")).toHaveText(["烤鸭"]);
  await page.getByRole("combobox").fill("CREME, brul");
  await expect(page.getByRole("option").locator("mark")).toHaveText(["crème", "brûlée"]);
  await page.keyboard.press("Enter");
  await expect(chat.list.getByText("Try the crème brûlée")).toBeInViewport();
});

test("a chat's menu exports that chat alone, in either format", async ({ chat, page }) => {
  for (const title of ["Jam", "Tea"]) {
    await chat.open();
    await chat.ask(title);
  }
  const exported = async (format: string) => {
    const download = page.waitForEvent("download");
    await chat.sidebar.act("Tea", "Export", format);
    return readFile(await (await download).path());
  };
  const markdown = String(await exported("Markdown"));
  expect(markdown).toMatch(/Tea[\s\S]*Hello from the fake model/);
  expect(markdown).not.toContain("Jam");

  const data = await exported("JSON");
  const again = await page.request.post(`${chat.url}/api/import`, { data });
  expect(await again.json()).toEqual({ imported: 0, skipped: 1, problems: [] });
});
