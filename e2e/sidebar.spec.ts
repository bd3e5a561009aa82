import { press } from "./pages/form";
import { expect, test } from "./support/browser";

test("a chat is renamed, and Escape leaves its title alone", async ({ chat, page }) => {
  const { sidebar } = chat;
  await chat.open();
  await chat.ask("First words");

  await sidebar.act("First words", "Rename");
  await sidebar.titleInput.fill("Never mind");
  await page.keyboard.press("Escape");
  await sidebar.act("First words", "Rename");
  await sidebar.titleInput.fill("Trip plans");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("Trip plans · Parley");

  await page.reload();
  await expect(sidebar.chats).toHaveText(["Trip plans"]);
});

test("a deleted chat leaves every tab, and Undo brings it back", async ({ chat, page }) => {
  await chat.open();
  await chat.ask("Keep me");
  await chat.sidebar.go("New chat");
  await chat.ask("Delete me");
  const other = await chat.inNewTab();

  await chat.sidebar.act("Delete me", "Delete");
  await expect(page).toHaveURL(/\/chat\/assistant$/);
  await expect(other.sidebar.chats).toHaveText(["Keep me"]);
  await expect(other.page.getByRole("heading", { name: "Chat not found", level: 2 })).toBeVisible();

  await press(page, "Undo");
  for (const tab of [chat, other]) {
    await expect(tab.sidebar.chats).toHaveText(["Delete me", "Keep me"]);
    await expect(tab.questions).toHaveText(["Delete me"]);
  }
});

test.describe("with model-written titles", () => {
  test.use({ config: { titles: "model" } });

  test("a chat shows Naming until it has its title", async ({ chat, model }) => {
    // The request for a title quotes the first message, so one script answers both.
    await model.script("weekend", { text: "Lisbon in two days", delayMs: 700 });
    await chat.open();
    await chat.send("Plan a weekend away");
    await expect(chat.sidebar.chats).toHaveText([/Plan a weekend away.*Naming/]);
    await expect(chat.sidebar.chats).toHaveText(["Lisbon in two days"]);
  });
});

test("Ctrl+K finds a chat by its words, and runs commands", async ({ chat, page }) => {
  await chat.open();
  await chat.ask("Where do capybaras live?");
  await chat.sidebar.go("Agents");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("capybaras");
  await expect(page.getByRole("option")).toContainText([/Where do capybaras live/]);
  await page.keyboard.press("Enter");
  await expect(chat.questions).toHaveText(["Where do capybaras live?"]);

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("new");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/agents\/new$/);
});

test("an unknown agent gets a page with the way back", async ({ chat, page }) => {
  await page.goto(`${chat.url}/chat/nobody`);
  await expect(page.getByRole("heading", { name: "Agent not found", level: 2 })).toBeVisible();
  await page.getByRole("link", { name: "Back to agents" }).click();
  await page.getByRole("link", { name: "Helper" }).click();
  await expect(chat.input).toHaveAttribute("placeholder", "Message Helper");
});
