import { press } from "./pages/form";
import { expect, test } from "./support/browser";
import { call, firstThen, HELLO } from "./support/model";

test("reasoning streams in the open, and then folds into the work", async ({ chat, model, page }) => {
  await model.script("Think", {
    reasoning: "Let me weigh this up. ".repeat(8),
    text: "Forty-two.",
    delayMs: 100,
  });
  await chat.open();
  await chat.send("Think hard");
  await expect(chat.button("Thinking")).toHaveAttribute("aria-expanded", "true");
  await expect(chat.answer).toContainText("Let me weigh");

  await chat.expectStatus("Completed");
  await expect(chat.answer).not.toContainText("Let me weigh");
  await expect(chat.answer.locator("footer")).toHaveText(/Completed · [\d.]+s · [\d.]+K? tokens · small/);
  await expect(page.getByRole("status").filter({ hasText: "Forty-two." })).toHaveText(
    "Completed. Forty-two.",
  );

  await chat.unfoldWork();
  await press(chat.answer, "Reasoning");
  await expect(chat.answer).toContainText("Let me weigh");
});

test("Send turns into Stop, which ends the answer and keeps what came", async ({ chat, model }) => {
  await model.script("forever", firstThen({ text: "It begins", endless: true }, { text: "It ends." }));
  await chat.open();
  await chat.send("Talk forever");
  await expect(chat.answer).toContainText("It begins more");
  await expect(chat.button("Send")).toHaveCount(0);

  await chat.button("Stop").click();
  await chat.expectStatus("Stopped");
  await expect(chat.answer).toContainText("It begins more");
  await expect(chat.button("Stop")).toHaveCount(0);
  await expect.poll(() => model.active()).toBe(0);

  await chat.button("Continue").click();
  await chat.expectStatus("Completed");
  await expect(chat.answer).toContainText("It ends.");
});

test("a message sent during a run is queued, and answered next", async ({ chat, model, page }) => {
  await model.script("first", { text: "Busy", endless: true, delayMs: 200 });
  await model.script("second", { text: "Your turn." });
  await chat.open();
  await chat.send("The first");
  await chat.send("The second");
  await page.reload();
  await expect(chat.questions).toHaveText(["The first", /The second.*Queued/]);

  await chat.button("Stop").click();
  await expect(page.getByRole("article")).toHaveText(["The first", /Busy/, "The second", /Your turn/]);
});

test("a failure shows its cause, and Retry goes on with the picked model", async ({ chat, model }) => {
  await model.script(
    "Hello",
    firstThen({ status: 402, error: "Your credit has run out." }, { text: "Paid up." }),
  );
  await chat.open();
  await chat.send("Hello");
  await chat.expectStatus("Failed");
  await expect(chat.answer).toContainText("Your credit has run out.");

  await chat.pickModel("large");
  await chat.button("Retry").click();
  await chat.expectStatus("Completed");
  await expect(chat.answers).toHaveText([/Paid up.*large/]);
});

test("a fallback model is named in plain sight", async ({ chat, model }) => {
  await model.script("Hello", firstThen({ status: 402, error: "Your credit has run out." }, { text: HELLO }));
  await chat.open("hasty");
  await chat.ask("Hello");
  await expect(chat.answer).toContainText("large took over.");
  await expect(chat.answer.locator("footer")).toContainText("large");
});

test("the step limit says so, and Continue goes on", async ({ chat, model }) => {
  const step = { calls: [call("look_up", { topic: "tea" })] };
  await model.script("Dig", step, step, step, { text: "Found it." });
  await chat.open("hasty");
  await chat.send("Dig deep");
  await expect(chat.answer).toContainText("step limit of 2");

  await chat.button("Continue").click();
  await expect(chat.answer).toContainText("Found it.");
  await expect(chat.answer).toContainText("3 tools");
  await expect(chat.button("Continue")).toHaveCount(0);
});
