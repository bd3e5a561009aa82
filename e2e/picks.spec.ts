import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";
import { startTools } from "./support/tools";

const SKILL =
  "---\nname: release-notes\ndescription: Writes release notes.\n---\nStart with what users gain.";

test("# adds an agent, a toolkit and a model as chips, before the first message too", async ({
  chat,
  page,
  model,
}) => {
  await chat.open();
  const option = (name: string) => page.getByRole("option", { name });
  await chat.input.pressSequentially("Hi #not");
  await option("notes").click();
  await chat.input.pressSequentially("#lar");
  await expect(option("large")).toBeVisible();
  await check(page, "Model");
  await chat.input.press("Tab");
  await chat.input.pressSequentially("#h");
  await expect(page.getByRole("option")).toContainText(["Hasty", "Helper"]);
  await chat.input.press("ArrowDown");
  await chat.input.press("Enter");
  const chips = page.getByRole("list", { name: "Participants" }).getByRole("listitem");
  await expect(chips).toHaveText(["Assistant", "Helper", "notes", "large"]);
  await expect(page.getByRole("list", { name: "Suggested prompts for Helper" })).toBeVisible();

  await chat.input.pressSequentially("#h");
  await expect(option("Hasty")).toBeVisible();
  await chat.input.press("Escape");
  await chat.input.press("Enter");
  await chat.expectStatus("Completed");
  await expect(chat.questions).toContainText("Hi #h");
  await press(chips, "Assistant");
  await chat.ask("And you?");
  const last = (await model.requests()).at(-1);
  expect([last?.model, JSON.stringify(last?.body.tools)]).toEqual([
    "large",
    expect.stringContaining("notes__look_up"),
  ]);
});

test("/ picks tools in two steps, highlights them, and leaves a broken toolkit out", async ({
  chat,
  page,
  model,
}) => {
  const gone = await startTools();
  await page.request.post(`${chat.url}/api/toolkits`, {
    data: { name: "Archive", url: gone.url, headers: [], shared: false },
  });
  await gone.close();
  await chat.open("helper");
  await press(page, "Participants");
  await chat.choose(chat.button("Add toolkit"), "Archive");
  await expect(page.getByRole("region", { name: "Toolkits" })).toContainText(/ArchiveLeft out: .*refused/);

  await chat.input.pressSequentially("/");
  await expect(page.getByRole("option").first()).toHaveText(/^notes3 tools/);
  await expect(page.getByRole("option", { name: "Archive" })).toHaveCount(0);
  await chat.input.press("Enter");
  await page.getByRole("option", { name: "look_up Finds the notes on a topic." }).click();
  await chat.input.pressSequentially("tea in /usr/bin, then");
  await press(page, "Add");
  await page.getByRole("menuitem", { name: "notes" }).press("ArrowRight");
  await page.getByRole("menuitem", { name: "add_note" }).click();
  await expect(chat.input).toHaveValue("/notes/look_up tea in /usr/bin, then /notes/add_note ");
  await expect(page.locator("mark")).toHaveText(["/notes/look_up", "/notes/add_note"]);
  await press(page, "Send");
  await chat.expectStatus("Completed");
  await expect(chat.questions.locator("mark")).toHaveText(["/notes/look_up", "/notes/add_note"]);
  expect((await model.requests()).at(-1)?.messages[0]?.text).toContain(
    "/notes/add_note: Use the tool notes__add_note.",
  );
});

test("a skill is written or uploaded, picked with / and loaded on demand", async ({ chat, page, model }) => {
  await model.script(
    "/release-notes",
    { calls: [call("load_skill", { name: "release-notes" })] },
    { text: "{{result}}" },
  );
  await page.goto(`${chat.url}/settings/skills`);
  await press(page, "New skill");
  const dialog = page.getByRole("dialog");
  await submit(dialog, { "SKILL.md": SKILL.replace("release-notes", "Release Notes") }, "Save");
  await expect(dialog).toContainText("SKILL.md, line 2: name must be");
  await submit(dialog, { "SKILL.md": SKILL }, "Save");
  await expect(dialog).toBeHidden();
  await page.locator("input[type=file]").setInputFiles("fixtures/skill.zip");
  await press(page, "Edit house-style");
  await check(page, "references/words.md");
  await press(dialog, "Cancel");

  await chat.open();
  await chat.input.pressSequentially("/rel");
  await page.getByRole("option", { name: "release-notes" }).click();
  await press(page, "Send");
  await expect(chat.texts).toHaveText("Start with what users gain.");
});

test("the mode picker decides what runs, and the + menu switches a built-in toolkit", async ({
  chat,
  page,
  model,
  tools,
}) => {
  await model.script("Note", { calls: [call("add_note", { text: "one" })] }, { text: "{{result}}" });
  const mode = async (name: string) => {
    await chat.button(/^Mode:/).click();
    await page.getByRole("menuitemradio", { name: new RegExp(`^${name}`) }).click();
    await expect(chat.button(/^Mode:/)).toHaveAccessibleName(new RegExp(name));
  };
  await chat.open("helper");
  await mode("Read only");
  await chat.ask("Note this");
  await expect(chat.texts).toContainText("This chat is read-only");
  await model.script("Find", { calls: [call("look_up", { topic: "tea" })] }, { text: "Found." });
  await mode("Always ask");
  await chat.send("Find tea");
  await press(chat.approval, "Approve");
  await expect(chat.answer).toContainText("Found.");
  await chat.expectStatus("Completed");
  await mode("Automatic");
  await chat.ask("Note that");
  expect(tools.notes).toEqual(["one"]);
  await mode("Plan");
  await chat.ask("Note more");
  await expect(chat.texts).toContainText("in Plan mode nothing may be changed");

  await press(page, "Add");
  await page.getByRole("menuitemcheckbox", { name: "Questions" }).click();
  await expect(page.getByRole("menuitemcheckbox", { name: "Questions" })).toBeChecked();
  await page.keyboard.press("Escape");
  await page.reload();
  await expect(chat.button("Mode: Plan · Automatic")).toBeVisible();
  await chat.ask("Hello");
  expect(JSON.stringify((await model.requests()).at(-1)?.body.tools)).toContain("ask_user");
});

test.describe("with memory", () => {
  test.use({ config: { agents: [{ id: "friend", name: "Friend", memory: true }] } });

  test("a turn shows what it saved and recalled, and the user edits it or switches it off", async ({
    chat,
    page,
    model,
  }) => {
    await model.script(
      "My dog",
      { calls: [call("remember", { text: "The dog is Biscuit." })] },
      { text: "Noted." },
    );
    await chat.open("friend");
    await chat.ask("My dog is Biscuit");
    await press(chat.answer, "Saved to memory: The dog is Biscuit.");
    await page.getByRole("link", { name: "Manage memories" }).click();
    await press(page, "Edit The dog is Biscuit.");
    await submit(page.getByRole("dialog"), { Memory: "The dog is Crumble." }, "Save");
    await expect(page.getByRole("dialog")).toBeHidden();
    await check(page, "The dog is Crumble.");

    await chat.open("friend");
    await chat.ask("Name ideas?");
    await press(chat.answer, "Recalled 1 memory");
    await expect(chat.answer).toContainText("The dog is Crumble.");

    await page.goto(`${chat.url}/settings/memory`);
    await page.getByLabel("Let agents use memory").uncheck();
    await press(page, "Delete The dog is Crumble.");
    await press(page, "Undo");
    await expect(page.getByRole("listitem").getByText("The dog is Crumble.")).toBeVisible();
    await chat.open("friend");
    await chat.ask("Name ideas?");
    expect(JSON.stringify((await model.requests()).at(-1))).not.toContain("Crumble");
  });
});
