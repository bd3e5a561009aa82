import { Chat } from "./pages/chat";
import { press, signIn, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";
import { ADMIN } from "./support/parley";

const note = (text: string) => call("add_note", { text });
const REST_OF_TURN = "Allow this tool for the rest of this turn";

test("secrets are masked, and an edit outlives a reload and changes nothing else", async ({
  chat,
  model,
  tools,
  page,
}) => {
  const given = '{"text":"Draft","id":12345678901234567890,"login":{"password":"hunter2"}}';
  await model.script("Note", { calls: [{ name: "add_note", arguments: given }] }, { text: "Saved." });
  await chat.open("helper");
  await chat.send("Note this");
  await expect(chat.approval).toContainText('"password": "••••••••"');
  await press(chat.approval, "Show secrets");
  await expect(chat.approval).toContainText("hunter2");

  await press(chat.approval, "Edit arguments");
  await chat.approval.getByLabel("text", { exact: true }).fill("Final");
  await expect(chat.approval).not.toContainText("hunter2");
  await press(chat.approval, "Show and edit");
  await submit(chat.approval, { "login (optional)": '{"password":"swordfish"' }, "Approve");
  await check(page, "This is not valid JSON.");
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(
    "swordfish",
  );

  await page.reload();
  await expect(chat.approval.getByLabel("text", { exact: true })).toHaveValue("Final");
  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
  expect(tools.notes).toEqual(["Final"]);

  await chat.unfoldWork();
  await chat.button(/add_note.*Edited/).click();
  await expect(page.getByRole("figure", { name: "Arguments that the agent proposed" })).toContainText(
    "Draft",
  );
  await expect(page.getByRole("figure", { name: "Arguments as you edited them" })).toContainText(
    /Final.*12345678901234567890/s,
  );
  await expect(chat.answer).not.toContainText("hunter2");
});

test("a tool is allowed for the rest of the turn only when that is ticked", async ({
  chat,
  model,
  tools,
}) => {
  const steps = ["One", "Two", "Three"].map((text) => ({ calls: [note(text)] }));
  await model.script("Note", ...steps, { text: "Saved." });
  await chat.open("helper");
  await chat.send("Note three");
  await press(chat.approval, "Approve");
  await expect(chat.approval).toContainText("Two");
  await chat.approval.getByLabel(REST_OF_TURN).check();
  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
  expect(tools.notes).toEqual(["One", "Two", "Three"]);

  await chat.send("Note three more");
  await expect(chat.approval).toContainText("One");
  await expect(chat.approval.getByLabel(REST_OF_TURN)).not.toBeChecked();
});

test("an approval is answered from the inbox on another device", async ({
  chat,
  model,
  tools,
  page,
  browser,
}) => {
  await model.script("Note", { calls: [note("From afar")] }, { text: "Saved." });
  await chat.open("helper");
  await chat.send("Note this");
  await expect(chat.sidebar.root.getByRole("link", { name: "Inbox 1" })).toBeVisible();

  const device = await browser.newContext({ viewport: { width: 390, height: 844 }, colorScheme: "dark" });
  const phone = new Chat(await device.newPage(), chat.url);
  await phone.page.goto(`${chat.url}/inbox`);
  await signIn(phone.page, ADMIN);
  await check(phone.page, "From afar");
  await expect(phone.page.getByRole("link", { name: "Open chat" })).toHaveAttribute("href", `/c/${chat.id}`);
  await press(phone.approval, "Approve");
  await expect(phone.page.getByText("Nothing waits for you")).toBeVisible();
  await device.close();

  await page.bringToFront();
  await chat.expectStatus("Completed");
  await expect(chat.sidebar.root.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();
  expect(tools.notes).toEqual(["From afar"]);
});

test("an admin's rule makes even a read ask, with its policy and no standing leave", async ({
  chat,
  model,
  page,
}) => {
  await page.goto(`${chat.url}/settings/rules`);
  await press(page, "Add rule");
  const dialog = page.getByRole("dialog");
  const rule = { Name: "Pay", Tools: "notes/look_*", "Policy message": "Ask HR first." };
  await submit(dialog, { ...rule, Condition: "args.topic ==" }, "Save");
  await expect(dialog.getByLabel("Condition")).toHaveAttribute("aria-invalid", "true");

  await dialog.getByText("Try it on a call").click();
  const tried = { Condition: 'args.topic == "pay"', Toolkit: "notes", Tool: "look_up" };
  await submit(dialog, { ...tried, Arguments: '{"topic": "tea"}' }, "Try it");
  await expect(dialog).toContainText("The rule does not match");
  await submit(dialog, { Arguments: '{"topic": "pay"}' }, "Try it");
  await check(page, "The rule matches");
  await press(dialog, "Save");

  await press(page, "Add override");
  await submit(dialog, { Tools: "look_up" }, "Save");
  await press(page, "Delete look_up");
  await check(page, "The override was deleted.");

  const lookUp = (topic: string) => ({ calls: [call("look_up", { topic })] });
  await model.script("Find", lookUp("tea"), lookUp("pay"), { text: "Found." });
  await chat.open("helper");
  await chat.send("Find both");
  await expect(chat.approval).toContainText(/Sensitive.*Reads.*Ask HR first\..*"pay"/s);
  await expect(chat.approval.getByLabel(REST_OF_TURN)).toHaveCount(0);
  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
});
