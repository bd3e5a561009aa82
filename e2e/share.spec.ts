import type { Chat } from "./pages/chat";
import { press, signIn } from "./pages/form";
import { expect, test } from "./support/browser";
import { ADMIN } from "./support/parley";

async function openDialog(chat: Chat) {
  await chat.choose(chat.button("Chat actions"), "Share");
  return chat.page.getByRole("dialog");
}

async function createLink(chat: Chat): Promise<string> {
  const dialog = chat.page.getByRole("dialog");
  await press(dialog, "Create link");
  const link = await dialog.getByLabel("Link").inputValue();
  await press(dialog, "Done");
  return link;
}

test.describe("under a sub-path", () => {
  test.use({ prefix: "/ai" });

  test("O2: a whole chat is previewed, read after signing in, with an outline, and revoked", async ({
    chat,
    page,
    browser,
  }) => {
    await page.goto(`${chat.url}/c/${await chat.seed(12)}`);
    const dialog = await openDialog(chat);
    await expect(dialog.getByLabel("Who can open it").getByRole("option")).toHaveCount(2);
    await dialog.getByLabel("Expires").selectOption("After 7 days");
    await press(dialog, "Preview");
    await expect(dialog.getByRole("article")).toHaveCount(24);
    await expect(dialog.getByRole("navigation")).toHaveCount(0);
    const link = await createLink(chat);
    expect(link).toContain("/ai/s/");
    await chat.ask("Said afterwards");

    const reader = await browser.newPage();
    await reader.goto(link);
    await signIn(reader, ADMIN);
    await expect(reader.getByRole("heading", { name: "Question 1" })).toBeVisible();
    await expect(reader.getByRole("textbox")).toHaveCount(0);
    await reader
      .getByRole("navigation", { name: "Outline" })
      .getByRole("button", { name: "Question 12" })
      .click();
    await expect(reader.getByRole("article", { name: "Question" }).last()).toHaveText("Question 12");
    await expect(reader.getByText("Question 12", { exact: true })).toBeInViewport();

    await openDialog(chat);
    await expect(dialog.getByRole("listitem")).toContainText(/Anyone signed in.*24 messages · Expires/);
    await press(dialog, "Revoke this link");
    await press(page.getByRole("dialog", { name: "Revoke this link" }), "Revoke");
    await expect(dialog.getByRole("listitem")).toHaveCount(0);
    await reader.reload();
    await expect(reader.getByText("This link does not work")).toBeVisible();
    await reader.close();
  });
});

test("chosen pairs are shared with anyone, once an admin allows it", async ({
  chat,
  settings,
  page,
  browser,
}) => {
  await settings.open("people");
  const saved = page.waitForResponse((response) => response.request().method() === "PUT");
  await page.getByLabel("Allow shared chats to be read without signing in").click();
  await saved;

  await page.goto(`${chat.url}/c/${await chat.seed(3)}`);
  const dialog = await openDialog(chat);
  await dialog.getByRole("radio", { name: "Chosen questions" }).check();
  await press(dialog, "Preview");
  await expect(dialog.getByRole("alert")).toContainText("Choose at least one question");
  await dialog.getByRole("checkbox", { name: "Question 2" }).check();
  await dialog.getByLabel("Who can open it").selectOption("Anyone with the link");
  await press(dialog, "Preview");

  const stranger = await browser.newPage();
  await stranger.goto(await createLink(chat));
  await expect(stranger.getByRole("article")).toHaveText(["Question 2", "Hello from the fake model."]);
  await expect(stranger.locator("body")).not.toContainText("Question 1");
  await stranger.close();
});
