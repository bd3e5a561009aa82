import { press, submit } from "./pages/form";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

test("a provider is added with a typed model, edited, made the default and deleted", async ({
  chat,
  settings,
  page,
  model,
}) => {
  const { dialog } = settings;
  await settings.open("models");
  await expect(settings.row("Config file").getByRole("button")).toHaveCount(0);

  await press(page, "Add provider");
  await dialog.getByRole("radio", { name: "OpenAI-compatible" }).check();
  await submit(dialog, { Address: `${model.url}/v1` }, "Connect");
  await submit(dialog, { "Find a model, or type its id": "homemade" }, "Add this id");
  await press(dialog, "Save");

  await press(page, "Edit OpenAI-compatible server");
  await press(dialog, "Edit homemade");
  await dialog.getByRole("checkbox", { name: "Tools", exact: true }).uncheck();
  await submit(dialog, { "Context window": "9000" }, "Save");
  await expect(dialog).toHaveCount(0);
  const saved = page.waitForResponse("**/api/models/default");
  await page.getByLabel("Default model").selectOption({ label: "homemade · OpenAI-compatible server" });
  await saved;

  await chat.open();
  await chat.button("Model: homemade").click();
  await expect(page.getByRole("menuitemradio", { name: "homemade" })).toContainText(/No tools.*9K context/);

  await chat.open("helper");
  await chat.pickModel("homemade");
  await chat.ask("Hello");
  await expect(chat.answer).toContainText("homemade cannot use tools");

  await settings.open("models");
  await settings.remove("Delete", "OpenAI-compatible server");
  await expect(settings.row("homemade")).toHaveCount(0);
});

test("a toolkit's test gives the cause of a failure, and its headers are never shown again", async ({
  settings,
  page,
  model,
  tools,
}) => {
  const { dialog } = settings;
  await settings.open("toolkits");
  await press(page, "Add toolkit");
  await submit(dialog, { Name: "Journal", Address: `${model.url}/not-mcp` }, "Test");
  await expect(dialog).toContainText(/404|Not Found/);

  await press(dialog, "Add header");
  await submit(dialog, { Address: tools.url, Value: "Bearer secret" }, "Save");
  await press(page, "Edit Journal");
  await expect(dialog.getByLabel("Header", { exact: true })).toHaveValue("Authorization");
  await expect(dialog.getByLabel("Value")).toHaveValue("");
  await submit(dialog, { Name: "Diary" }, "Save");

  await press(page, "Tools of Diary");
  await expect(dialog).toContainText("add_note");
  await press(dialog, "Close");
  await settings.remove("Delete", "Diary");
  await expect(settings.row("Diary")).toHaveCount(0);
});

test("an agent is edited so that a tool runs unasked, and then deleted", async ({
  chat,
  settings,
  page,
  model,
  tools,
}) => {
  await page.goto(`${chat.url}/agents/new`);
  await page.getByRole("checkbox", { name: "notes" }).check();
  await submit(page, { Name: "Scribe" }, "Publish");

  await page.getByRole("link", { name: "Edit agent" }).click();
  await press(page, "All tools");
  await page.getByRole("listitem", { name: "add_note" }).getByLabel("Pre-approve").check();
  await submit(page, { Instructions: "Write in full sentences." }, "Publish");

  await model.script("Remember", { calls: [call("add_note", { text: "Unasked" })] }, { text: "Saved." });
  await chat.ask("Remember this");
  expect(tools.notes).toEqual(["Unasked"]);
  expect((await model.requests()).at(-1)?.system).toContain("Write in full sentences.");

  await chat.sidebar.go("Agents");
  await press(page.getByRole("list", { name: "All agents" }), "Edit Scribe");
  await settings.remove("Delete", "Scribe");
  await expect(page.getByRole("list", { name: "All agents" })).not.toContainText("Scribe");
});

test.describe("where the config file leaves it open", () => {
  test.use({ config: { titles: undefined } });

  test("an admin turns off model-written titles", async ({ chat, settings, page, model }) => {
    await settings.open("models");
    const saved = page.waitForResponse((response) => response.request().method() === "PUT");
    await page.getByLabel("Let the model write chat titles").click();
    await saved;
    await chat.open();
    await chat.ask("Named after this");
    await expect(page.getByRole("link", { name: "Named after this" })).toBeVisible();
    expect(await model.requests()).toHaveLength(1);
  });
});
