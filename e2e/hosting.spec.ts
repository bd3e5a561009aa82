import { gzipSync } from "node:zlib";
import { Chat } from "./pages/chat";
import { press, signIn } from "./pages/form";
import { expect, test } from "./support/browser";
import { HELLO } from "./support/model";
import { ADMIN } from "./support/parley";

test.describe("under a sub-path", () => {
  test.use({ prefix: "/ai" });

  test("O2: assets, the socket, the cookie and links all keep the prefix", async ({
    chat,
    settings,
    page,
    context,
  }) => {
    const paths: string[] = [];
    page.on("request", (request) => paths.push(new URL(request.url()).pathname));
    page.on("websocket", (socket) => paths.push(new URL(socket.url()).pathname));

    await chat.open();
    await chat.ask("Hello");
    const address = page.url();
    expect(address).toContain("/ai/c/");
    await chat.sidebar.account("Sign out");
    await expect(page).toHaveURL(`${chat.url}/`);

    await page.goto(address);
    await signIn(page, ADMIN);
    await expect(chat.answer).toContainText(HELLO);
    await page.reload();
    await expect(chat.answer).toContainText(HELLO);

    expect(await settings.invite("member@example.test")).toContain(`${chat.url}/invite/`);
    expect((await context.cookies()).map(({ path }) => path)).toEqual([expect.stringMatching(/^\/ai\/?$/)]);
    expect(paths).toContain("/ai/api/live");
    expect(paths.filter((path) => !path.startsWith("/ai/"))).toEqual([]);
  });
});

test("O3: on plain HTTP under another name, the sign-in lasts, and new ids and Copy work", async ({
  page,
  parley,
  request,
}) => {
  await parley.setUp(request);
  const chat = new Chat(page, `http://parley.test:${parley.port}`);
  await page.goto(`${chat.url}/chat/assistant`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await signIn(page, ADMIN);
  await chat.ask("Hello");

  await page.reload();
  await press(chat.answer, "Copy answer");
  await expect(chat.button("Copied")).toBeVisible();
  await chat.input.press("ControlOrMeta+v");
  await expect(chat.input).toHaveValue(HELLO);
});

test("when an upgrade has taken a chunk away, the app reloads itself", async ({ chat, page }) => {
  await chat.open();
  await page.route("**/SettingsPage.js", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await chat.sidebar.account("Settings");
  await expect(page.getByRole("heading", { name: "Profile" })).toBeVisible();
});

test("the shell and a conversation stay within their budgets of script", async ({ chat, page }) => {
  const sizes: Promise<number>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  const total = async () => (await Promise.all(sizes)).reduce((sum, size) => sum + size);

  await page.goto(chat.url);
  await expect(page.getByRole("link", { name: "Helper" })).toBeVisible();
  expect(await total()).toBeLessThan(180_000);
  await chat.sidebar.go("New chat");
  await chat.ask("Hello");
  expect(await total()).toBeLessThan(250_000);
});
