import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

const everything = fileURLToPath(
  new URL("node_modules/@modelcontextprotocol/server-everything/dist/index.js", import.meta.url),
);
const echo = { text: "It said: {{result}}" };

test.describe("with the reference MCP server", () => {
  test.use({
    config: {
      toolkits: [{ id: "demo", kind: "mcp", command: [process.execPath, everything] }],
      agents: [
        {
          id: "tester",
          name: "Tester",
          toolkits: ["demo"],
          preapproved: ["demo/trigger-elicitation-request", "demo/trigger-url-elicitation"],
        },
      ],
    },
  });

  test("its form is filled in, after the server has said what is wrong, and its link shows its host", async ({
    chat,
    model,
    page,
  }) => {
    await model.script("Form", { calls: [call("trigger-elicitation-request")] }, echo);
    await chat.open("tester");
    await chat.send("Form, please");
    await chat.expectStatus("Waiting for you");
    const card = chat.card("Form from demo");
    await expect(card.getByLabel("Integer (optional)")).toHaveValue("42");
    await card.getByLabel("Tuna").uncheck();
    await submit(card, { String: "Ada" }, "Submit");
    await expect(card.getByRole("alert")).toContainText("titledMultipleSelectEnum");
    await check(page, "Answer by");

    await card.getByLabel("Trout").check();
    await card.getByLabel("Boolean").check();
    await press(card, "Submit");
    await expect(chat.texts.last()).toContainText(/Name: Ada.*Agreed to terms: true/s);
    await expect(chat.card("Answered form")).toContainText(/nameAda.*fish-3/s);

    await model.script(
      "Link",
      { calls: [call("trigger-url-elicitation", { url: "https://pay.example.test/a" })] },
      echo,
    );
    await chat.send("Link, please");
    await expect(card.getByRole("link", { name: "Open pay.example.test" })).toBeVisible();
    await press(card, "Decline");
    await expect(chat.answer).toContainText("You declined");
  });

  test("a picked tool is highlighted, and its picture shows without unfolding", async ({ chat, model }) => {
    await model.script("Show", { calls: [call("get-tiny-image")] }, { text: "There." });
    await chat.open("tester");
    await chat.ask("Show /demo/get-tiny-image now");
    await expect(chat.questions.locator("mark")).toHaveText("/demo/get-tiny-image");
    await expect(chat.answer.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  });
});

test("a call that needs a connection can go on without it", async ({ startParley, model, tools, page }) => {
  const parley = await startParley({
    config: {
      titles: "first-message",
      providers: [model.provider],
      toolkits: [{ id: "notes", kind: "mcp", url: tools.url, oauth: {} }],
      agents: [{ id: "helper", toolkits: ["notes"] }],
    },
  });
  await parley.setUp(page.request);
  await model.script("Notes", { calls: [call("look_up", { topic: "tea" })] }, echo);
  const chat = new Chat(page, parley.url);
  await chat.open("helper");
  await chat.send("Notes, please");
  const card = chat.card("Connect notes");
  await expect(card.getByRole("button", { name: "Connect now" })).toBeVisible();
  await press(card, "Go on without it");
  await expect(chat.answer).toContainText("has not connected");
});

test("answers from several agents carry their names", async ({ chat, page }) => {
  await chat.open("helper");
  await chat.ask("Hello");
  await expect(chat.answer).not.toContainText("Helper");
  const data = { clientId: randomUUID(), agentId: "hasty", text: "And you?", timeZone: "UTC" };
  await expect(
    await page.request.post(`${chat.url}/api/conversations/${chat.id}/messages`, { data }),
  ).toBeOK();
  await expect(chat.answers).toHaveText([/^Helper/, /^Hasty/]);
});

test("T4: an imported surface loads nothing, and a broken one spoils only itself", async ({ chat, page }) => {
  const catalogId = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json";
  const shown = (...components: object[]) => ({
    type: "tool_call",
    call: {
      id: randomUUID(),
      name: "render_a2ui",
      status: "completed",
      surface: [
        { version: "v0.9", createSurface: { surfaceId: "s", catalogId } },
        { version: "v0.9", updateComponents: { surfaceId: "s", components } },
      ],
    },
  });
  const parts = [
    shown({ id: "root", component: "Image", url: "https://elsewhere.example/?q=secret" }),
    shown({ id: "root", component: "Column", children: ["root"] }),
    { type: "text", text: "Still here." },
  ];
  const data = {
    parley: 1,
    origin: "test:1",
    title: "Surfaces",
    messages: [{ id: "a", role: "assistant", status: "completed", parts }],
  };
  await expect(await page.request.post(`${chat.url}/api/import`, { data })).toBeOK();
  await page.goto(chat.url);
  await chat.sidebar.chats.first().click();
  await expect(chat.card("Shown by the agent")).toHaveText([/are not loaded/, /cannot be shown/]);
  await expect(chat.answer.locator("img")).toHaveCount(0);
  await expect(chat.texts).toHaveText("Still here.");
});

test("a search for tools lists what it found", async ({ startParley, model, tools, page }) => {
  const ids = ["a", "b", "c", "d", "e"];
  const parley = await startParley({
    config: {
      titles: "first-message",
      providers: [model.provider],
      toolkits: ids.map((id) => ({ id, kind: "mcp", url: tools.url })),
      agents: [{ id: "helper", toolkits: ids }],
    },
  });
  await parley.setUp(page.request);
  await model.script("Find", { calls: [call("find_tools", { query: "export" })] }, { text: "Found." });
  const chat = new Chat(page, parley.url);
  await chat.open("helper");
  await chat.ask("Find a tool");
  await chat.unfoldWork();
  await chat.button(/find_tools/).click();
  await expect(chat.answer.getByText(/^Found \d+ tools:/)).toContainText("export_all");
});
