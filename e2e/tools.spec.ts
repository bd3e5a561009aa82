import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

const note = (text: string) => call("add_note", { text });

test("parallel calls share one card, which shows each one's arguments and result", async ({
  chat,
  model,
}) => {
  const calls = ["tea", "coffee"].map((topic) => call("look_up", { topic }));
  await model.script("Compare", { calls: [...calls, call("no_such_tool")] }, { text: "Both are popular." });
  await chat.open("helper");
  await chat.ask("Compare them");
  await chat.unfoldWork();

  const card = chat.answer.getByRole("group", { name: "3 tool calls" });
  await expect(card.getByRole("button")).toHaveText([
    /look_up.*Done/,
    /look_up.*Done/,
    /no_such_tool.*Failed/,
  ]);
  await card.getByRole("button").nth(1).click();
  await expect(card.getByRole("figure", { name: "Arguments" })).toContainText('"topic": "coffee"');
  await expect(card.getByRole("figure", { name: "Result" })).toContainText("Three notes mention coffee.");
});

test("an approval shows the exact arguments, and Deny runs nothing and tells the model why", async ({
  chat,
  model,
  tools,
  page,
}) => {
  const exact = { name: "add_note", arguments: '{"text":"Rude","id":12345678901234567890}' };
  await model.script("Note", { calls: [exact] }, { text: "I was told: {{result}}" });
  await chat.open("helper");
  await chat.send("Note this");
  await chat.expectStatus("Waiting for you");
  await page.reload();
  await expect(chat.approval).toContainText('"id": 12345678901234567890');

  await press(chat.approval, "Add a reason");
  await submit(chat.approval, { "Reason for denying": "Be polite." }, "Deny");
  await expect(chat.answer).toContainText(/I was told: .*Be polite\./);
  await chat.unfoldWork();
  await expect(chat.answer.getByRole("button", { name: /add_note.*Denied/ })).toBeVisible();
  expect(tools.notes).toEqual([]);
});

test("parallel approvals are answered one by one", async ({ chat, model, tools }) => {
  await model.script("Note", { calls: [note("Wanted"), note("Unwanted")] }, { text: "One of two." });
  await chat.open("helper");
  await chat.send("Note both");
  await press(chat.approval.filter({ hasText: "Unwanted" }), "Deny");
  await press(chat.approval.filter({ hasText: '"Wanted"' }), "Approve");
  await chat.expectStatus("Completed");
  expect(tools.notes).toEqual(["Wanted"]);
});

test.describe("with a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 800, height: 600 } });

  for (const gesture of ["click", "tap"] as const) {
    test(`a double ${gesture} on Approve spares the card that slides under it`, async ({
      chat,
      model,
      tools,
      page,
    }) => {
      await model.script(
        "Note",
        { text: "Line.\n\n".repeat(20), calls: [note("First"), note("Last")] },
        { text: "Done." },
      );
      await chat.open("helper");
      await chat.send("Note both");
      await expect(chat.approval).toHaveCount(2);
      const approve = chat.button("Approve").last();
      await approve.hover();
      const { x = 0, y = 0 } = (await approve.boundingBox()) ?? {};
      const hit = () =>
        gesture === "tap" ? page.touchscreen.tap(x + 20, y + 15) : page.mouse.click(x + 20, y + 15);

      await hit();
      // Polled by frame, to come as soon after the first hit as a finger would.
      await page.waitForFunction(
        (at) => {
          const under = document.elementFromPoint(at.x + 20, at.y + 15);
          return under?.textContent === "Approve" && under.closest("fieldset")?.textContent.includes("First");
        },
        { x, y },
      );
      await hit();
      await press(chat.approval, "Deny");
      await chat.expectStatus("Completed");
      expect(tools.notes).toEqual(["Last"]);
    });
  }
});

test("a call that is cut short has an unknown outcome, and repeating it warns", async ({
  chat,
  model,
  tools,
}) => {
  await model.script("Note", { calls: [note("hang")] });
  await chat.open("helper");
  await chat.send("Note this");
  await press(chat.approval, "Approve");
  await expect.poll(() => tools.notes).toEqual(["hang"]);

  await chat.button("Stop").click();
  await chat.expectStatus("Stopped");
  await expect(chat.answer).toContainText("may or may not have taken effect");
  await chat.button("Continue").click();
  await expect(chat.approval).toContainText("may already have had its effect");
});

test("a huge result is shown in steps, with word that the model got only its start", async ({
  chat,
  model,
}) => {
  await model.script("Export", { calls: [call("export_all")] }, { text: "That is a lot." });
  await chat.open("helper");
  await chat.ask("Export everything");
  await expect(chat.answer).toContainText("the model was given its first");

  await chat.button(/export_all/).click();
  await expect(chat.answer).toContainText(/10,000 of [\d,]+ characters/);
  await press(chat.answer, "Show more");
  await expect(chat.answer).toContainText("40,000 of 880,000 characters");
});

test("the reference filesystem server, over stdio, writes a file once it is approved", async ({
  page,
  startParley,
  model,
}, info) => {
  const file = info.outputPath("hello.txt");
  const server = fileURLToPath(
    new URL("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js", import.meta.url),
  );
  const parley = await startParley({
    config: {
      titles: "first-message",
      providers: [model.provider],
      toolkits: [{ id: "disk", kind: "mcp", command: [process.execPath, server, info.outputDir] }],
      agents: [{ id: "clerk", name: "Clerk", toolkits: ["disk"] }],
    },
  });
  await parley.setUp(page.request);
  await model.script(
    "Write",
    { calls: [call("write_file", { path: file, content: "On disk" })] },
    { calls: [call("read_text_file", { path: file })] },
    { text: "It says: {{result}}" },
  );

  const chat = new Chat(page, parley.url);
  await chat.open("clerk");
  await chat.send("Write a file");
  await press(chat.approval, "Approve");
  await expect(chat.answer).toContainText("It says: On disk");
  expect(await readFile(file, "utf8")).toBe("On disk");
});
