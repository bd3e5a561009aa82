import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";
import { firstThen, HELLO } from "./support/model";

test("regenerating, with the same model or another, makes versions to step between", async ({
  chat,
  model,
  page,
}) => {
  await model.script("Name", firstThen({ text: "Red" }, firstThen({ text: "Green" }, { text: "Blue" })));
  await chat.open();
  await chat.ask("Name a colour");
  await chat.choose(chat.button("Regenerate"), "Try again");
  await expect(chat.texts).toHaveText(["Green"]);
  await chat.choose(chat.button("Regenerate"), "large");
  await expect(chat.texts).toHaveText(["Blue"]);
  await expect(chat.answer).toContainText("3/3");
  expect((await model.requests()).map((request) => request.model)).toEqual(["small", "small", "large"]);

  await chat.button("Previous version").click();
  await expect(chat.texts).toHaveText(["Green"]);
  await page.keyboard.press("Enter");
  await expect(chat.texts).toHaveText(["Red"]);
  await page.reload();
  await expect(chat.answer).toContainText(/Red.*1\/3/);
  await expect(chat.button("Previous version")).toBeDisabled();
});

test("an edit outlives a reload, and is sent as a branch that leaves the old one whole", async ({
  chat,
  model,
  page,
}) => {
  await page.goto(`${chat.url}/c/${await chat.seed(3)}`);
  await chat.button("Edit message").nth(1).click();
  const editor = page.getByRole("textbox", { name: "Edit message" });
  await expect(editor).toHaveValue("Question 2");
  await editor.fill("Something else");
  await page.reload();
  await expect(editor).toHaveValue("Something else");

  await editor.press("Enter");
  await expect(chat.questions).toHaveText(["Question 1", "Something else"]);
  await chat.expectStatus("Completed");
  expect(JSON.stringify((await model.requests()).at(-1)?.messages)).not.toContain("Question 2");
  await press(page.getByRole("group", { name: "Version 2 of 2" }), "Previous version");
  await expect(chat.questions).toHaveText(["Question 1", "Question 2", "Question 3"]);
});

test("a chat is forked whole, or up to a message", async ({ chat, page }) => {
  const original = await chat.seed(2);
  await page.goto(`${chat.url}/c/${original}`);
  await chat.choose(chat.button("Chat actions"), "Fork into a new chat");
  await expect(page).not.toHaveURL(new RegExp(original));
  await expect(chat.questions).toHaveText(["Question 1", "Question 2"]);

  await chat.choose(chat.answers.first().getByRole("button", { name: "More actions" }), "Fork from here");
  await expect(chat.questions).toHaveText(["Question 1"]);
  await chat.ask("Another way");
  await page.goto(`${chat.url}/c/${original}`);
  await expect(chat.questions).toHaveText(["Question 1", "Question 2"]);
});

test("a link opens a message on another branch, and highlights it briefly", async ({ chat, page }) => {
  const id = await chat.seed(1);
  const { messages } = await (await page.request.get(`${chat.url}/api/conversations/${id}`)).json();
  await page.goto(`${chat.url}/c/${id}`);
  await chat.choose(chat.button("Regenerate"), "Try again");
  await expect(chat.answer).toContainText(/2\/2.*Completed/);

  // Only the query changes, as when a search result is in the open chat.
  await page.evaluate(
    (query) => history.pushState(null, "", location.pathname + query),
    `?m=${messages[1].id}`,
  );
  const highlighted = page.locator("[data-highlighted]");
  await expect(highlighted).toContainText("1/2");
  await expect(highlighted).toHaveCount(0);
  await expect(page).toHaveURL(`${chat.url}/c/${id}`);
});

test("each message has its time, and a question can be copied", async ({ chat }) => {
  await chat.open();
  await chat.ask("Copy me");
  await expect(chat.list.locator("time")).toHaveText([/^\d+:\d\d\s[AP]M$/, /^\d+:\d\d\s[AP]M$/]);
  await chat.button("Copy message").click();
  await expect(chat.button("Copied")).toBeVisible();
  await chat.input.press("ControlOrMeta+v");
  await expect(chat.input).toHaveValue("Copy me");
});

test("an answer is rated, with a comment and a correction, and the rating taken back", async ({
  chat,
  page,
}) => {
  await chat.open();
  await chat.ask("Hello");
  await chat.button("Good answer").click();
  await expect(chat.button("Good answer")).toHaveAttribute("aria-pressed", "true");
  await chat.button("Bad answer").click();
  const dialog = page.getByRole("dialog", { name: "What went wrong?" });
  await submit(dialog, { Comment: "Too short", Correction: "Hello there" }, "Save");
  await expect(dialog).toBeHidden();

  await page.reload();
  await expect(chat.button("Good answer")).toHaveAttribute("aria-pressed", "false");
  await chat.choose(chat.answer.getByRole("button", { name: "More actions" }), "Edit feedback");
  await expect(dialog.getByLabel("Comment")).toHaveValue("Too short");
  await expect(dialog.getByLabel("Correction")).toHaveValue("Hello there");
  await press(dialog, "Cancel");
  await chat.button("Bad answer").click();
  await expect(page.getByText("Feedback removed.")).toBeVisible();
  await page.reload();
  await expect(chat.button("Bad answer")).toHaveAttribute("aria-pressed", "false");
});

test("a temporary chat says so, and is out of the list until it is kept", async ({ chat, page }) => {
  const note = page.getByText("kept out of your list and is deleted within a day");
  const listed = page.getByRole("link", { name: "A passing thought" });
  await chat.open();
  await chat.button("Temporary").click();
  await expect(page).toHaveURL(/\?temporary=1$/);
  await expect(note).toBeVisible();
  await chat.ask("A passing thought");
  await page.reload();
  await expect(chat.answer).toContainText(HELLO);
  await expect(note).toBeVisible();
  await expect(listed).toHaveCount(0);

  await chat.button("Keep").click();
  await expect(listed).toBeVisible();
  await expect(note).toBeHidden();
});
