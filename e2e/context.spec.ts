import type { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";

const PADDING = `: ${"and so on ".repeat(40)}`;

async function openMeter(chat: Chat) {
  await chat.button(/^Context: \d+% used$/).click();
  return chat.page.getByRole("dialog", { name: "Context" });
}

test("the meter shows the budget, and Optimise now trims all but what is kept", async ({
  chat,
  model,
  page,
}) => {
  await page.goto(`${chat.url}/c/${await chat.seed(6, PADDING)}`);
  const panel = await openMeter(chat);
  await expect(panel).toContainText(/12 of 12.*Oldest first/);
  await press(panel, "Settings");
  await expect(panel.getByRole("term")).toContainText(["Instructions", "Tools", "Messages"]);
  await panel.getByRole("radio", { name: "By importance" }).check();
  await panel.getByLabel("Keep system messages").uncheck();
  await submit(panel, { "Maximum tokens": "600", "Recent messages kept": "2" }, "Save");

  await chat.choose(chat.button("Chat actions"), "Go to the first message");
  await chat.choose(chat.button("More actions").nth(2), "Keep in context");
  await expect(chat.list.getByText("Kept in context")).toBeVisible();
  await openMeter(chat);
  await expect(panel).toContainText(/of 600 tokens.*By importance/);
  await press(panel, "Optimise now");
  await expect(panel).toContainText("Optimised");
  await expect(panel).not.toContainText("12 of 12");

  await page.keyboard.press("Escape");
  await chat.ask("What is left?");
  const seen = JSON.stringify((await model.requests()).at(-1)?.messages).match(/Question \d/g);
  expect(seen).toEqual(expect.arrayContaining(["Question 1", "Question 2", "Question 6"]));
  expect(seen).not.toContain("Question 3");
});

test("Optimise now says when there is nothing to do", async ({ chat }) => {
  await chat.open();
  await chat.ask("Hello");
  const panel = await openMeter(chat);
  await press(panel, "Optimise now");
  await expect(panel).toContainText("nothing to optimise");
});

test("a summary follows the instructions, reports a failure, and shows in the chat", async ({
  chat,
  model,
  page,
}) => {
  await page.goto(`${chat.url}/c/${await chat.seed(4)}`);
  const panel = await openMeter(chat);
  await press(panel, "Settings");
  await panel.getByLabel("Summarise old messages").check();
  await submit(
    panel,
    { "Summarise when this full (%)": "60", "Instructions for summaries": "Be terse." },
    "Save",
  );
  await expect(panel).toBeHidden();

  await model.script("Question 1", { status: 400, error: "Not today" });
  await openMeter(chat);
  await press(panel, "Optimise now");
  await expect(panel).toContainText(/could not be written.*Not today/);

  await model.script("Question 1", { text: "Two questions were asked." });
  await press(panel, "Optimise now");
  await expect(panel).toContainText("Optimised");
  await chat.button("Summary of the chat so far").click();
  await expect(chat.list).toContainText("Two questions were asked.");
  await expect(chat.questions).toHaveCount(4);
  expect(JSON.stringify((await model.requests()).at(-1))).toContain("Be terse.");
});
