import type { Locator } from "@playwright/test";
import { expect, test } from "./support/browser";

test("Enter sends, and Shift+Enter makes a new line", async ({ chat, page }) => {
  await chat.open();
  await page.keyboard.press("Enter");
  await page.keyboard.type("One");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("Two");
  await expect(chat.input).toHaveValue("One\nTwo");
  await page.keyboard.press("Enter");
  await expect(chat.questions).toHaveText(["One\nTwo"]);
  await expect(chat.input).toBeFocused();
});

test("each chat keeps its own draft through a reload", async ({ chat, page }) => {
  await chat.open();
  await chat.ask("A chat");
  await chat.input.fill("Half a reply");
  await chat.sidebar.go("New chat");
  await chat.input.fill("Half an idea");
  await chat.pickModel("large");

  await page.reload();
  await expect(chat.input).toHaveValue("Half an idea");
  await expect(chat.button("Model: large")).toBeVisible();
  await chat.sidebar.go("A chat");
  await expect(chat.input).toHaveValue("Half a reply");
});

test("a send whose answer is lost keeps the draft, and sending again does not double it", async ({
  chat,
  page,
  model,
}) => {
  await chat.open();
  await page.route("**/messages", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await chat.input.fill("Only once");
  await chat.button("Send").click();
  await expect(page.getByRole("alert")).toContainText("Your message was not sent");

  await page.reload();
  await expect(chat.input).toHaveValue("Only once");
  await chat.button("Send").click();
  await chat.expectStatus("Completed");
  await expect(chat.questions).toHaveText(["Only once"]);
  await expect(chat.sidebar.chats).toHaveCount(1);
  expect(await model.requests()).toHaveLength(1);
});

/** Types text, and presses Enter as an input method does: first as Chrome reports it, then as Safari does. */
async function compose(field: Locator, text: string) {
  await field.fill(text);
  await field.dispatchEvent("compositionstart");
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 13, isComposing: true });
  await field.dispatchEvent("compositionend");
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
}

test("T1: Enter that ends a composition does nothing, in any field", async ({ chat, page }) => {
  await chat.open();
  await compose(chat.input, "にほん");
  await chat.ask("日本語");
  await expect(chat.questions).toHaveText(["日本語"]);
  await expect(chat.sidebar.chats).toHaveText(["日本語"]);

  await chat.sidebar.act("日本語", "Rename");
  await compose(chat.sidebar.titleInput, "たび");
  await expect(chat.sidebar.titleInput).toBeFocused();
  await page.keyboard.press("Escape");

  await page.keyboard.press("ControlOrMeta+k");
  await compose(page.getByRole("combobox"), "new");
  await expect(page.getByRole("combobox")).toBeFocused();

  // A form is submitted by the browser itself, so this needs a real composition and a real key.
  await page.goto(`${chat.url}/agents/new`);
  await page.getByLabel("Name").fill("Agent");
  await page
    .locator("form")
    .evaluate((form) => form.addEventListener("submit", () => form.setAttribute("data-submitted", "")));
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await keyboard.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
    text: "\r",
  });
  await expect(page.locator("form")).not.toHaveAttribute("data-submitted");
});
