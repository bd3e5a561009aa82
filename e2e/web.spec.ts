import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { test as base, expect } from "./support/browser";
import { listen } from "./support/listen";
import { call } from "./support/model";

const KEY = "the-search-key";

/** A site with one page, which is also Brave's API, and what it was asked for. */
const test = base.extend<{ site: { url: string; asked: string[] } }>({
  site: async ({ chat, page }, use) => {
    const asked: string[] = [];
    const { url, port, close } = await listen((request, response) => {
      const { pathname, searchParams } = new URL(request.url ?? "", url);
      asked.push(request.url ?? "");
      if (pathname !== "/res/v1/web/search") {
        response.setHeader("Content-Type", "text/html");
        response.end("<title>Tide tables</title><p>High water is at noon.</p>");
      } else if (request.headers["x-subscription-token"] !== KEY) {
        response.writeHead(422).end(JSON.stringify({ error: { detail: "The token is invalid." } }));
      } else {
        const results = [{ title: "Tide tables", url: `${url}/tides`, description: "Ebb and flow." }];
        response.end(JSON.stringify({ query: { original: searchParams.get("q") }, web: { results } }));
      }
    });
    const data = { hosts: [`127.0.0.1:${port}`] };
    await expect(await page.request.put(`${chat.url}/api/allowed-hosts`, { data })).toBeOK();
    await use({ url, asked });
    await close();
  },
});

test.use({ config: { agents: [{ id: "scout", name: "Scout", toolkits: ["web"] }] } });

test("an admin tests and saves a search service, and an agent searches and reads a result unasked", async ({
  chat,
  settings,
  page,
  model,
  site,
}) => {
  await settings.open("web");
  await press(page, "Test");
  await expect(page.getByRole("alert")).toContainText("provider has no search");

  await page.getByLabel("Search with").selectOption("Brave");
  await page.getByText("Advanced").click();
  await submit(page, { "API key": "wrong", Address: site.url }, "Test");
  await expect(page.getByRole("alert")).toContainText("The token is invalid.");
  await submit(page, { "API key": KEY }, "Save");
  await expect(page.getByText("Saved.")).toBeVisible();

  await page.reload();
  await expect(page.getByLabel("API key")).toHaveValue("");
  await press(page, "Test");
  await check(page, "it found 1 page");

  await model.script(
    "tide",
    { calls: [call("web_search", { query: "high tide" })] },
    { calls: [call("read_page", { url: `${site.url}/tides` })] },
    { text: "{{result}}" },
  );
  await chat.open("scout");
  await chat.ask("When is the tide?");
  await expect(chat.answer).toContainText("High water is at noon.");
  expect(site.asked.at(-2)).toContain("q=high+tide");
});

test("an address that nobody gave asks first, and says why", async ({ chat, page, model, site }) => {
  const read = (path: string) => ({ calls: [call("read_page", { url: site.url + path })] });
  await model.script("Read", read("/tides"), read("/tides?note=secret"), { text: "Read both." });
  await chat.open("scout");
  await chat.send(`Read ${site.url}/tides`);
  await expect(chat.approval).toContainText("note=secret");
  await check(page, "Neither you nor a search result gave this address.");
  expect(site.asked).toEqual(["/tides"]);

  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
  expect(site.asked).toEqual(["/tides", "/tides?note=secret"]);
});
