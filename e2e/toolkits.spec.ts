import type { Chat } from "./pages/chat";
import { press, signIn, submit } from "./pages/form";
import { check } from "./support/axe";
import { test as base, expect } from "./support/browser";
import { call } from "./support/model";
import { ADMIN } from "./support/parley";
import { ORDERS, type Service, startService } from "./support/service";

const test = base.extend<{ service: Service }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  service: async ({}, use) => {
    const service = await startService();
    await use(service);
    await service.close();
  },
});

async function create({ page, url }: Chat, path: string, data: object): Promise<string> {
  const response = await page.request.post(`${url}/api/${path}`, { data: { shared: false, ...data } });
  await expect(response).toBeOK();
  return (await response.json()).id;
}

/** Opens a chat with a new agent that has the toolkit of that name. */
async function chatWith(chat: Chat, name: string) {
  const response = await chat.page.request.get(`${chat.url}/api/toolkits`);
  const { items }: { items: { id: string; name: string }[] } = await response.json();
  const toolkits = items.filter((toolkit) => toolkit.name === name).map(({ id }) => id);
  const blank = { description: "", instructions: "", fallback: [], preapproved: [], stepLimit: 25 };
  await chat.open(await create(chat, "agents", { ...blank, name: "Clerk", toolkits }));
}

test("an API is added from its document, with picked operations and a new secret", async ({
  chat,
  settings,
  page,
  model,
  service,
}) => {
  const { dialog } = settings;
  await settings.open("toolkits");
  await press(page, "Add toolkit");
  await dialog.getByRole("radio", { name: "OpenAPI" }).check();
  await dialog.getByRole("radio", { name: "Paste" }).check();
  await submit(dialog, { "Document text": "openapi: 3.1.0\npaths: {'/a/{id}': {get: {}}}" }, "Read");
  await expect(dialog.getByRole("alert")).toContainText("paths./a/{id}.get");
  await dialog.getByRole("radio", { name: "File" }).check();
  const buffer = Buffer.from(JSON.stringify(ORDERS));
  await dialog.getByLabel("Document file").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await expect(dialog).toContainText("0 of 3 ticked");
  await dialog.getByRole("radio", { name: "Address" }).check();
  await submit(dialog, { "Document address": `${service.url}/openapi.json` }, "Read");
  await expect(dialog.getByRole("textbox", { name: "Address", exact: true })).toHaveValue(
    `${service.url}/api`,
  );
  await dialog.getByRole("checkbox", { name: "GET /orders/{id}" }).check();

  await dialog.getByRole("radio", { name: "Secret" }).check();
  await press(dialog, "New secret");
  await submit(page.getByRole("dialog", { name: "New secret" }), { Value: "the-orders-key" }, "Save");
  await expect(dialog.getByLabel("Secret to use")).not.toHaveValue("");
  await press(dialog, "Test");
  await check(page, "It has 1 tool");
  await press(dialog, "Save");

  await press(page, "Edit Orders");
  await expect(dialog.getByRole("checkbox", { name: "GET /orders/{id}" })).toBeChecked();
  await settings.open("secrets");
  await check(page, "Used by Orders");
  await press(page, "Edit Orders");
  await expect(dialog.getByLabel("Value")).toHaveValue("");
  await submit(dialog, { Value: "the-next-key" }, "Save");
  await expect(dialog).toHaveCount(0);

  await chatWith(chat, "Orders");
  await model.script("Where", { calls: [call("getOrder", { id: "7" })] }, { text: "{{result}}" });
  await chat.ask("Where is order 7?");
  await expect(chat.answer).toContainText("shipped");
  expect(service.requests.at(-1)).toBe("GET /api/orders/7 Bearer the-next-key");
});

test("presets fill in the form, and a database's test says what is wrong", async ({
  settings,
  page,
  service,
}) => {
  const { dialog } = settings;
  const address = dialog.getByRole("textbox", { name: "Address", exact: true });
  await settings.open("toolkits");
  await press(page, "Add toolkit");
  for (const [preset, url, signIn] of [
    ["Jira", /mcp.atlassian.com/, "Own account"],
    ["GitHub", /api.githubcopilot.com/, "Secret"],
    ["Slack", /mcp.slack.com/, "Own account"],
  ] as const) {
    await press(dialog, preset);
    await expect(address).toHaveValue(url);
    await expect(dialog.getByRole("radio", { name: signIn })).toBeChecked();
  }
  await check(page, "Redirect address");

  await dialog.getByRole("radio", { name: "Database" }).check();
  await submit(dialog, { Name: "Sales", Address: "postgres://reader@db.test/sales?sslkey=key" }, "Test");
  await expect(address).toHaveAccessibleDescription(/only option is sslmode/);
  const url = `postgres://reader@127.0.0.1:${service.port}/sales`;
  await submit(dialog, { Address: url.replace("@", ":hunter2@"), "Row limit": "50" }, "Test");
  await expect(dialog.getByRole("alert")).toContainText("The database could not be used");
  await press(dialog, "Save");
  await expect(settings.row("Sales")).toContainText(url);
});

test("an agent reads a database, and is told of the row limit", async ({ chat, settings, page, model }) => {
  const database = process.env.PARLEY_TEST_POSTGRES ?? "";
  test.skip(!database && !process.env.CI, "PARLEY_TEST_POSTGRES is not set; make test starts PostgreSQL");
  await settings.open("toolkits");
  await press(page, "Add toolkit");
  await settings.dialog.getByRole("radio", { name: "Database" }).check();
  await submit(settings.dialog, { Name: "Sales", Address: database, "Row limit": "2" }, "Test");
  await expect(settings.dialog).toContainText("Connected. It has 2 tools.");
  await press(settings.dialog, "Save");
  await expect(settings.dialog).toHaveCount(0);

  await chatWith(chat, "Sales");
  const query = call("query", { sql: "SELECT generate_series(1, 5)" });
  await model.script("Count", { calls: [query] }, { text: "{{result}}" });
  await chat.ask("Count to five");
  await expect(chat.answer).toContainText("Only the first 2 rows");
});

test("a member reaches a host once an admin allows it, and confirms a read-only tool", async ({
  chat,
  settings,
  page,
  model,
  service,
}) => {
  const { dialog } = settings;
  const host = `127.0.0.1:${service.port}`;
  const link = await settings.invite("member@example.test");
  await settings.open("hosts");
  await submit(page, { Host: "http://wiki" }, "Allow");
  await expect(page.getByLabel("Host", { exact: true })).toHaveAccessibleDescription(/is not a name/);
  await submit(page, { Host: host }, "Allow");
  await check(page, host);

  await page.context().clearCookies();
  await page.goto(link);
  await submit(page, { Name: "Member", Password: ADMIN.password }, "Create account");
  await expect(page.getByRole("button", { name: "Account: Member" })).toBeVisible();
  await create(chat, "toolkits", { name: "Bookings", url: `${service.url}/mcp` });
  await settings.open("toolkits");
  await press(page, "Tools of Bookings");
  const tool = dialog.getByRole("listitem").filter({ hasText: "floor_plan" });
  await check(page, "Its server says that it only reads.");
  await tool.getByRole("checkbox").check();
  await expect(tool).toContainText("Read-only");

  await chatWith(chat, "Bookings");
  await model.script("Show", { calls: [call("floor_plan")] }, { text: "Here it is." });
  await chat.ask("Show the room");
  await expect(chat.answer.getByRole("img", { name: "floor_plan-1.png" })).toHaveJSProperty(
    "naturalWidth",
    1,
  );

  const member = await page.context().cookies();
  await page.context().clearCookies();
  await settings.open("hosts");
  await signIn(page, ADMIN);
  await press(page, `Remove ${host}`);
  await expect(page.getByText("No host is allowed")).toBeVisible();
  await page.context().addCookies(member);
  await settings.open("toolkits");
  await press(page, "Edit Bookings");
  await press(dialog, "Test");
  await expect(dialog.getByRole("alert")).toContainText("allowed hosts");
});

test("a server's question is a form in the chat", async ({ chat, model, service }) => {
  await create(chat, "toolkits", { name: "Bookings", url: `${service.url}/mcp` });
  await chatWith(chat, "Bookings");
  await model.script("Book", { calls: [call("find_table")] }, { text: "{{result}}" });
  await chat.send("Book a table");
  await chat.answer.getByLabel("Guest").fill("Ada");
  await chat.answer.getByLabel("Guest").press("Enter");
  await expect(chat.answer).toContainText("A table of 2 for Ada.");
});

test.describe("under a sub-path", () => {
  test.use({ prefix: "/ai" });

  test("a call waits while the user connects their account, which they can disconnect", async ({
    chat,
    settings,
    page,
    model,
    service,
  }) => {
    await create(chat, "toolkits", { name: "Bookings", url: `${service.url}/private`, oauth: {} });
    await settings.open("integrations");
    await check(page, "Not connected");
    await press(page, "Connect now");
    await page.getByRole("link", { name: "Refuse" }).click();
    await check(page, "access_denied");
    await page.getByRole("link", { name: "Go back" }).click();
    await expect(settings.row("Bookings")).toContainText("Not connected");

    await chatWith(chat, "Bookings");
    await model.script(
      "Show",
      { calls: [call("connect")] },
      { calls: [call("floor_plan")] },
      { text: "Here it is." },
    );
    const banner = page.getByRole("status").filter({ hasText: "Bookings needs your own account" });
    await expect(banner.getByRole("button", { name: "Connect now" })).toBeVisible();
    await chat.send("Show the room");
    await press(chat.answer, "Connect now");
    await page.getByRole("link", { name: "Allow" }).click();
    await expect(page.getByText("Bookings is connected.", { exact: true })).toBeVisible();
    await expect(chat.answer).toContainText("Here it is.");
    await expect(banner).toBeHidden();

    await settings.open("integrations");
    await press(page, "Disconnect Bookings");
    await expect(settings.row("Bookings")).toContainText("Not connected");
  });
});
