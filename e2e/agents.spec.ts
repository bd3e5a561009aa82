import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call, HELLO } from "./support/model";

const blank = {
  description: "",
  instructions: "",
  fallback: [],
  toolkits: [],
  preapproved: [],
  stepLimit: 25,
};

async function create(page: Page, url: string, fields: object, query = ""): Promise<string> {
  const response = await page.request.post(`${url}/api/agents${query}`, { data: { ...blank, ...fields } });
  await expect(response).toBeOK();
  return (await response.json()).id;
}

test("the catalog searches, pages and remembers, and an agent's page leads into a chat", async ({
  chat,
  page,
}) => {
  for (let i = 10; i < 32; i++) await create(page, chat.url, { name: `Filler ${i}` });
  await create(page, chat.url, { name: "Unfinished" }, "?draft=true");
  const guide = {
    name: "Zoo guide",
    icon: "🦒",
    description: "Knows every animal.",
    greeting: "Which animal?",
  };
  const id = await create(page, chat.url, {
    ...guide,
    toolkits: ["notes", "tasks"],
    planFirst: true,
    model: "fake/large",
  });
  await chat.open();
  await chat.ask("A chat with another agent");

  await chat.sidebar.go("Agents");
  const all = page.getByRole("list", { name: "All agents" }).getByRole("listitem");
  await expect(all).toHaveCount(24);
  await press(page, "Show more");
  await expect(all).toHaveCount(27);
  await expect(page.getByRole("list", { name: "Yours, not in the catalog" })).toContainText("Unfinished");
  await page.getByLabel("Search agents").fill("ANIMAL");
  await expect(all).toHaveText([new RegExp(`🦒Zoo guide.*Knows every animal.${id} · by `)]);
  await check(page, "Zoo guide");

  await all.getByRole("link").click();
  await expect(page.getByRole("main")).toContainText("PublishedCustom agentlargeWhich animal?");
  await expect(page.getByRole("list", { name: "Capabilities" })).toHaveText("notesTasksPlans first");
  const chats = page.getByRole("navigation").getByRole("region", { name: "Chats", exact: true });
  await expect(chats).toContainText("Zoo guide");
  await expect(chats).not.toContainText("A chat with another agent");
  await expect(page.getByRole("list", { name: "Suggested prompts" }).getByRole("button")).toHaveCount(3);
  await check(page, "Which animal?");
  await press(page, "What can you do with notes?");
  await expect(chat.input).toHaveValue("What can you do with notes?");
  await press(page, "Send");
  await chat.expectStatus("Completed");

  await chat.sidebar.go("Agents");
  await expect(page.getByRole("list", { name: "Recently used" }).getByRole("heading")).toHaveText([
    "Zoo guide",
    "Assistant",
  ]);
});

test("a draft is tried in the editor, published, compared and restored", async ({
  chat,
  page,
  model,
  tools,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await model.script("Note it", { calls: [call("add_note", { text: "one" })] }, { text: "Noted." });
  await page.goto(`${chat.url}/agents/new`);
  await press(page, "Writing editor");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Writing editor");
  await expect(page).toHaveURL(/\/agents\/writing-editor-\w+\/edit$/);
  await page.getByLabel("Instructions").fill("First.");
  await page.getByLabel("notes").check();
  await page.getByRole("button", { name: "All tools" }).click();
  await page.getByLabel("export_all").getByRole("checkbox").uncheck();
  await page.getByRole("listitem", { name: "add_note" }).getByLabel("Pre-approve").check();
  await page.getByText("Allowed and fallback models").click();
  await page.getByRole("checkbox", { name: "small" }).check();

  const trial = page.getByRole("region", { name: "Test chat" });
  await submit(trial, { "Test message": "Note it" }, "Send");
  await expect(trial).toContainText("Noted.");
  expect(tools.notes).toEqual(["one"]);
  const sent = (await model.requests()).at(-1);
  expect(sent?.system).toBe("First.");
  expect(JSON.stringify(sent?.body.tools)).not.toContain("export_all");
  await check(page, "Draft saved. Only you can use it.");

  await press(page, "Publish");
  await chat.button(/^Model:/).click();
  await expect(page.getByRole("menuitemradio")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Edit agent" }).click();
  await page.getByLabel("Instructions").fill("Second.");
  await expect(page.getByText("Draft saved. Version 1 is in use.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Instructions")).toHaveValue("Second.");
  await press(page, "Publish");

  await page.getByRole("link", { name: "Edit agent" }).click();
  await press(page, "History");
  const newest = page.getByRole("listitem", { name: "Version 2" });
  await expect(newest.getByRole("deletion")).toHaveText(/instructions: First\./);
  await expect(newest.getByRole("insertion")).toHaveText(/instructions: Second\./);
  await check(page, "Version 2");
  await press(page.getByRole("listitem", { name: "Version 1" }), "Restore");
  await expect(page.getByLabel("Instructions")).toHaveValue("First.");
  await expect(page.getByText("Draft saved. Version 2 is in use.")).toBeVisible();
});

test("the editor loses nothing to a reload or another tab, and Enter does not publish", async ({
  chat,
  page,
}) => {
  await page.goto(`${chat.url}/agents/new`);
  await page.getByLabel("Instructions").fill("Typed first.");
  await expect(page.getByText("Give it a name to save it.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Instructions")).toHaveValue("Typed first.");
  await page.getByLabel("Name", { exact: true }).fill("Careful");
  await page.getByLabel("Description").press("Enter");
  await expect(page.getByText("Draft saved. Only you can use it.")).toBeVisible();

  const other = await page.context().newPage();
  await other.goto(page.url());
  const saved = other.waitForResponse((response) => response.request().method() === "PUT");
  await other.getByLabel("Instructions").fill("From the other tab.");
  await saved;
  await page.bringToFront();
  await page.getByLabel("Description").fill("Mine");
  await expect(page.getByText("Changed elsewhere.")).toBeVisible();
  await press(page, "Keep mine");
  await expect(page.getByText("Draft saved. Only you can use it.")).toBeVisible();
});

test("an agent goes out as YAML and comes in again, and a mistake names its line", async ({ chat, page }) => {
  const id = await create(page, chat.url, {
    name: "Scribe",
    instructions: "Write it down.",
    selfCheck: { enabled: true },
  });
  await page.goto(`${chat.url}/agents/${id}/edit`);
  const download = page.waitForEvent("download");
  await chat.choose(chat.button("YAML"), "Export YAML");
  const yaml = await readFile(await (await download).path(), "utf8");
  expect(yaml).toContain(`agents:\n  - id: ${id}\n    name: Scribe\n`);

  await page.goto(`${chat.url}/agents/new`);
  await chat.choose(chat.button("YAML"), "Import YAML");
  const dialog = page.getByRole("dialog");
  await submit(dialog, { YAML: yaml.replace("instructions", "orders") }, "Import");
  await expect(dialog).toContainText('line 4: unknown field "orders"');
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "a.yaml", mimeType: "text/yaml", buffer: Buffer.from(yaml) });
  await expect(dialog.getByLabel("YAML", { exact: true })).toHaveValue(yaml);
  await press(dialog, "Import");
  await expect(page.getByLabel("Instructions")).toHaveValue("Write it down.");
  await expect(page.getByLabel("Self-check")).toBeChecked();
});

test("an agent is made in the side panel, joins the chat and is told who said what", async ({
  chat,
  page,
  model,
}) => {
  await chat.open();
  await chat.ask("One");
  await press(page, "Participants");
  await chat.choose(chat.button("Add agent"), "New agent");
  await page.getByLabel("Name", { exact: true }).fill("Critic");
  await page.getByText("Greeting and suggested prompts").click();
  await page.getByLabel("Suggested prompt 1").fill("Find the flaw");
  await press(page, "Test");
  const trial = page.getByRole("region", { name: "Test chat" });
  await submit(trial, { "Test message": "Trying" }, "Send");
  await expect(trial).toContainText(HELLO);
  await press(page, "Configure");
  await press(page, "Publish");

  const panel = page.getByRole("complementary", { name: "Participants" });
  await expect(panel).toContainText("CriticAnswers next");
  await check(page, "Answers next");
  await press(page, "Find the flaw");
  await press(page, "Send");
  await expect(chat.answers).toContainText([`Assistant${HELLO}`, `Critic${HELLO}`]);
  expect((await model.requests()).at(-1)?.messages.at(-1)?.text).toContain('from the agent "Assistant"');

  await press(panel, "Switch to Assistant");
  await press(panel, "Remove Critic");
  await expect(panel).not.toContainText("Critic");
  await page.reload();
  await expect(chat.input).toHaveAttribute("placeholder", /Assistant/);
});
