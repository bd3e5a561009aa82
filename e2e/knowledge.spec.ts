import type { Page } from "@playwright/test";
import type { Chat } from "./pages/chat";
import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { listen } from "./support/listen";
import { call } from "./support/model";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const rows = (page: Page, section: string) =>
  page.getByRole("region", { name: section }).getByRole("listitem");
const confirm = (page: Page) => press(page.getByRole("dialog"), "Delete");
const chapters = Array.from({ length: 80 }, (_, i) => `## Rule ${i}\n\nIts code is k${i}x.\n\n`).join("");

/** Makes a collection through the API, and waits until it is indexed. */
async function seed({ page: { request }, url }: Chat, documents: Record<string, string>) {
  const { id } = await (await request.post(`${url}/api/collections`, { data: { name: "Handbook" } })).json();
  const address = `${url}/api/collections/${id}`;
  for (const [name, data] of Object.entries(documents))
    await expect(await request.post(`${address}/documents`, { params: { name }, data })).toBeOK();
  await expect.poll(async () => (await (await request.get(address)).json()).queued).toBe(0);
  return { id: id as string, address };
}

test("a collection takes files and a ZIP, names what fails, is searched, and is deleted", async ({
  chat,
  page,
}) => {
  await page.goto(`${chat.url}/library`);
  await page.getByRole("link", { name: "Knowledge" }).click();
  await check(page, "No collections yet");
  await press(page, "New collection");
  await submit(page, { Name: "Handbook", Description: "Our policies" }, "Save");
  await check(page, "Nothing is in it yet");

  const input = page.locator("input[type=file]");
  await input.setInputFiles([
    file("leave.md", `# Leave\n\nEveryone gets 25 days of holiday.${" Ask first.".repeat(30)} The end.`),
    file("empty.txt", " "),
    file("broken.zip", "not one"),
  ]);
  await expect(page.getByRole("alert")).toContainText("not really a ZIP");
  await press(page, "Remove broken.zip");
  await input.setInputFiles("fixtures/skill.zip");
  await expect(rows(page, "Documents").filter({ hasText: "SKILL.md" })).toContainText("1 passage");
  await check(page, "1 document could not be read.");
  const retried = page.waitForResponse(/\/retry$/);
  await press(page, "Try again");
  expect((await retried).ok()).toBe(true);
  await page.getByLabel("Only those with a problem").check();
  await expect(rows(page, "Documents")).toHaveText([/empty.txt.*holds no text.*Failed/]);
  await press(page, "Delete empty.txt");
  await confirm(page);
  await expect(page.getByText("No document has a problem.")).toBeVisible();

  await page.getByRole("searchbox").fill("How many holidays do I get?");
  await expect(page.getByRole("list", { name: "Passages" })).toContainText("25 days");
  await press(page, "Show more");
  await expect(page.getByText("The end.")).toBeVisible();
  await press(page, "Collection settings");
  await page.getByLabel("Share with everyone").check();
  await submit(page, { Name: "Policies" }, "Save");
  await page.getByRole("link", { name: "Knowledge" }).click();
  await check(page, "Shared");
  await page.getByRole("link", { name: /Policies/ }).click();
  const address = page.url();
  await press(page, "Delete Policies");
  await confirm(page);
  await expect(page.getByText("No collections yet")).toBeVisible();
  await page.goto(address);
  await expect(page.getByText("It was deleted, or you have no access to it.")).toBeVisible();
});

test("a site is crawled, refreshed, limited and removed", async ({ chat, page }) => {
  const pages = new Map([
    ["/", '<title>Home</title><p>Welcome. <a href="/tides">Tides</a> <a href="/moon">Moon</a>'],
    ["/tides", "<title>Tide tables</title><p>High water is at noon."],
    ["/moon", "<title>The moon</title><p>It pulls the sea."],
  ]);
  const site = await listen(({ url = "" }, response) =>
    response.writeHead(pages.has(url) ? 200 : 404, { "Content-Type": "text/html" }).end(pages.get(url)),
  );
  await page.request.put(`${chat.url}/api/allowed-hosts`, { data: { hosts: [`127.0.0.1:${site.port}`] } });
  await page.goto(`${chat.url}/knowledge/${(await seed(chat, {})).id}`);
  await press(page, "Add a site");
  await check(page, "Page limit");
  await submit(page, { Address: site.url }, "Save");
  await expect(rows(page, "Documents")).toHaveText([
    /Home.*1 passage/,
    /The moon.*1 passage/,
    /Tide.*1 passage/,
  ]);

  pages.delete("/moon");
  await press(page, `Refresh ${site.url}/`);
  await expect(rows(page, "Documents")).toHaveCount(2);
  await press(page, `Edit ${site.url}/`);
  await page.getByLabel("Refresh", { exact: true }).selectOption("Every day");
  await submit(page, { "Page limit": "1" }, "Save");
  await check(page, "page limit of 1");
  await expect(rows(page, "Sites")).toContainText(/1 page.*Every day/);
  await press(page, `Delete ${site.url}/`);
  await confirm(page);
  await expect(page.getByText("Nothing is in it yet")).toBeVisible();
  await site.close();
});

test("an agent's citations open their passages, until the document is gone", async ({
  chat,
  page,
  model,
}) => {
  const { address } = await seed(chat, { "hr/rules.md": chapters });
  await page.goto(`${chat.url}/agents/new`);
  await page.getByLabel("Handbook").check();
  await submit(page, { Name: "Librarian" }, "Publish");
  await expect(page.getByRole("list", { name: "Capabilities" })).toContainText("Handbook");
  await model.script(
    "Which rule",
    { calls: [call("search_knowledge", { query: "k40x" })] },
    { text: "Rule 40 [1], not [7] or `list[1]`." },
  );
  await model.script("Sure", { text: "Yes [1]." });
  await chat.ask("Which rule?");
  await expect(chat.texts).toHaveText("Rule 40 1, not [7] or list[1].");
  await expect(chat.answer.getByRole("link", { name: "rules.md" })).toHaveAttribute("title", "hr/rules.md");
  await chat.unfoldWork();
  await expect(chat.answer.getByRole("group").getByRole("link", { name: "rules.md" })).toBeVisible();

  await chat.ask("Sure?");
  await press(chat.answer, "Source 1: rules.md");
  const panel = page.getByRole("complementary", { name: "Sources" });
  await expect(panel.locator("[aria-current]")).toContainText(/Handbook · hr\/rules.md.*Rule 40.*k40x/);
  await check(page, "Open document");
  await panel.getByRole("link", { name: /Open document/ }).click();
  const cited = page.getByRole("region", { name: "The cited passage" });
  await expect(cited).toContainText("k40x");
  await expect(cited).toBeInViewport();
  await check(page, "k40x");
  await press(page, "Show earlier text");
  await press(page, "Show more");
  await expect(page.getByRole("heading", { name: /^Rule/ })).toHaveCount(73);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("rules.md");

  await page.request.post(`${address}/documents?name=hr/rules.md`, { data: "No rules any more." });
  await expect.poll(async () => (await (await page.request.get(address)).json()).queued).toBe(0);
  await page.reload();
  await expect(page.getByText("has changed since it was cited")).toBeVisible();
  await page.request.delete(address);
  await page.reload();
  await check(page, "you have no access to its collection");
});

test("many sources are paged, and an imported one loads and runs nothing", async ({ chat, page }) => {
  const picture = await page.screenshot();
  await page.route("**/api/web/picture?*", (route) =>
    route.fulfill({ body: picture, contentType: "image/png" }),
  );
  const sources = [
    {
      title: "Tide tables",
      url: "https://tides.example.test/",
      text: "Ebb.",
      image: "/api/web/picture?url=a",
    },
    { title: "Trap", url: "javascript:alert(1)", image: "https://elsewhere.example.test/a.png" },
    ...Array.from({ length: 9 }, (_, i) => ({
      title: `doc${i}.pdf`,
      path: `doc${i}.pdf`,
      documentId: `d${i}`,
    })),
  ].map((source, i) => ({ ...source, number: i + 1 }));
  const parts = [
    { type: "tool_call", text: "{}", call: { id: "c", name: "search", status: "completed", sources } },
    { type: "text", text: "At noon [1, 2]." },
  ];
  const messages = [{ id: "a", role: "assistant", parts }];
  await page.request.post(`${chat.url}/api/import`, {
    data: { parley: 1, origin: "t:1", title: "Tides", messages },
  });
  await page.goto(chat.url);
  await page.getByRole("link", { name: "Tides" }).click();

  const badges = chat.answer.getByRole("list", { name: "Sources" });
  await expect(badges.getByRole("listitem")).toHaveCount(6);
  await expect(badges.getByRole("link")).toHaveText(["Tide tables", "doc0.pdf", "doc1.pdf"]);
  await press(badges, "More documents +7");
  const more = page.getByRole("dialog", { name: "More documents +7" });
  await expect(more.getByRole("link", { name: /Open document/ })).toHaveCount(5);
  await press(more, "Next page");
  await expect(more.getByRole("listitem")).toHaveText([/doc7/, /doc8/]);
  await check(page, "2 of 2");

  await press(badges, "View sources");
  const panel = page.getByRole("complementary", { name: "Sources" });
  await expect(panel.getByRole("listitem").first()).toContainText(/Tide tables.*tides.example.test.*Ebb/);
  await panel.getByRole("radio", { name: "Images" }).check();
  await expect(panel.locator("img")).toHaveCount(1);
  await press(panel, "Tide tables");
  await expect(page.getByRole("dialog", { name: "Tide tables" }).locator("img")).not.toHaveJSProperty(
    "naturalWidth",
    0,
  );
  await check(page, "Open page");
});
