import { press } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call, firstThen } from "./support/model";

const selfCheck = { enabled: true, rounds: 1, required_tools: ["look_up"] };

test.use({
  config: {
    agents: [
      { id: "careful", name: "Careful", toolkits: ["notes"], self_check: selfCheck },
      {
        id: "judged",
        name: "Judged",
        turn_summary: true,
        self_check: { enabled: true, judge: "fake/large" },
      },
    ],
  },
});

const lookUp = { calls: [call("look_up", { topic: "tea" })] };

test("a draft that fails the self-check is corrected, and folds away", async ({ chat, model, page }) => {
  await model.script("Tea", { text: "A guess." });
  await model.script("<self-check>", lookUp, { text: "Three notes." });
  await chat.open("careful");
  await chat.ask("Tea?");
  await expect(chat.texts).toHaveText(["Three notes."]);
  await expect(chat.card("Self-check")).toHaveText([/passed.*after 1 correction/]);

  await chat.unfoldWork();
  await press(chat.answer, "Earlier draft");
  await expect(chat.card("Self-check").first()).toContainText(/correcting.*look_up/);
  await check(page, "A guess.");
  await expect(chat.answer).not.toContainText(/<self-check>|Cut off here/);
});

test("an answer that is still wrong after its rounds says what failed", async ({ chat }) => {
  await chat.open("careful");
  await chat.ask("Tea?");
  await expect(chat.card("Self-check")).toHaveText([/failed · 60\/100.*Call it before you answer/]);
  await expect(chat.texts.last()).toContainText("The required tool look_up was not called.");
});

test("a call that fails is sent back, and shows in the answer once the rounds are used up", async ({
  chat,
  model,
}) => {
  const broken = { calls: [call("shred")] };
  await model.script("Clean", broken, broken, lookUp, { text: "I could not." });
  await chat.open("careful");
  await chat.ask("Clean up");
  await expect(chat.card("Self-check of shred")).toHaveText([/failed.*The call failed/]);
  await chat.unfoldWork();
  await expect(chat.card("Self-check of shred")).toHaveText([/correcting/, /failed/]);
});

test("a judge's score and suggestions show, and the turn's summary", async ({ chat, model, page }) => {
  const verdict = { score: 90, goal: true, evidence: true, format: true, suggestions: ["Name the blend."] };
  await model.script("Which drink", { text: "Green tea." });
  // The judge reads the answer first, and then the writer of the summary.
  await model.script("Green tea.", firstThen({ text: JSON.stringify(verdict) }, { text: "Chose a drink." }));
  await chat.open("judged");
  await chat.ask("Which drink?");
  await chat.button(/Self-check: passed · 90\/100/).click();
  await check(page, "Name the blend.");
  await expect(chat.answer.getByRole("note", { name: "Summary of this turn" })).toContainText(
    "Chose a drink.",
  );
});

test("the inspector follows a run, and shows an editor what was sent", async ({ chat, model, page }) => {
  const save = { calls: [call("add_note", { text: "Tea" })] };
  await model.script("Tea", firstThen({ status: 500, error: "Overloaded" }, lookUp), save, {
    text: "Saved.",
  });
  const data = {
    name: "Mine",
    description: "",
    instructions: "Be brief.",
    toolkits: ["notes"],
    fallback: [],
    preapproved: [],
    stepLimit: 9,
  };
  const agent = await page.request.post(`${chat.url}/api/agents`, { data });
  await chat.open((await agent.json()).id);
  await chat.send("Tea?");
  await expect(chat.approval).toBeVisible();
  await press(chat.answer, "Inspect run");
  const panel = page.getByRole("complementary", { name: "Run inspector" });
  const rows = panel.getByRole("list", { name: "Timeline" }).getByRole("listitem");
  const modelCall = /Model call.*small · \S+ in · \S+ out/;
  const before = [/Failed attempt.*Overloaded/, modelCall, /look_up.*Done/, modelCall];
  await expect(rows).toHaveText([...before, /add_note.*Waiting/]);
  await press(chat.approval, "Approve");
  await expect(rows).toHaveText([...before, /add_note.*Done/, modelCall]);

  await rows.last().getByRole("button").click();
  await press(panel, "What was sent");
  await expect(panel.getByRole("figure", { name: "Instructions" })).toContainText("Be brief.");
  await panel.getByRole("button", { name: /^\d+ messages$/ }).click();
  await check(page, "Three notes mention tea.");
});
