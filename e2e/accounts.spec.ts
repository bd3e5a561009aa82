import { Chat } from "./pages/chat";
import { press, signIn, submit } from "./pages/form";
import { Settings } from "./pages/settings";
import { expect, test } from "./support/browser";
import { ADMIN } from "./support/parley";

const MEMBER = { Name: "Member", Password: "another password" };

test("signing in refuses a wrong password, and then leads to the page that was asked for", async ({
  chat,
  page,
}) => {
  await chat.open();
  await chat.ask("A private matter");
  const address = page.url();
  await chat.sidebar.account("Sign out");
  await expect(page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();

  await page.goto(address);
  await signIn(page, { ...ADMIN, password: "not the password" });
  await expect(page.getByRole("alert")).toContainText(/password/i);
  await signIn(page, ADMIN);
  await expect(chat.questions).toHaveText(["A private matter"]);
});

test("an invitation works once, and its member sees neither admin pages nor others' chats", async ({
  chat,
  settings,
  browser,
}) => {
  await chat.open();
  await chat.ask("A private matter");
  const address = chat.page.url();
  const link = await settings.invite("member@example.test");

  const page = await browser.newPage();
  const member = new Chat(page, chat.url);
  await page.goto(link);
  await expect(page.getByLabel("Email")).toHaveValue("member@example.test");
  await submit(page, MEMBER, "Create account");
  await member.sidebar.account("Settings");
  await expect(page.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
    "Account",
    "Prompts",
    "Memory",
    "Integrations",
    "Your data",
    "Toolkits",
    "Skills",
    "Secrets",
  ]);
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Chat not found", level: 2 })).toBeVisible();

  await member.sidebar.account("Sign out");
  await expect(page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await page.close();
});

test("without a model, a member is told to ask an admin", async ({ page, startParley }) => {
  const parley = await startParley();
  await parley.setUp(page.request);
  const link = await new Settings(page, parley.url).invite("member@example.test");
  await page.context().clearCookies();
  await page.goto(link);
  await submit(page, MEMBER, "Create account");
  await expect(page.getByText("Ask an admin to connect one")).toBeVisible();
  await expect(page.getByRole("link", { name: "Connect a model" })).toHaveCount(0);
});

test("an API token works until it is revoked", async ({ settings, parley }) => {
  const token = await settings.createToken("Nightly report");
  const status = async () =>
    (await fetch(`${parley.url}/api/agents`, { headers: { Authorization: `Bearer ${token}` } })).status;
  expect(await status()).toBe(200);

  await settings.remove("Revoke", "Nightly report");
  await expect(settings.row("Nightly report")).toHaveCount(0);
  expect(await status()).toBe(401);
});

test("revoking a browser signs it out at once", async ({ settings, browser, parley }) => {
  const other = await browser.newPage();
  await other.goto(parley.url);
  await signIn(other, ADMIN);
  await expect(other.getByRole("link", { name: "New chat" })).toBeVisible();

  await settings.open("account");
  await settings.page.getByRole("button", { name: /^Revoke / }).click();
  await press(settings.dialog, "Revoke");
  await expect(other.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();
  await other.close();
});

test("the name and the password can be changed", async ({ chat, settings, page }) => {
  await settings.open("account");
  await submit(page, { Name: "Operator" }, "Save");
  await expect(chat.button("Account: Operator")).toBeVisible();

  await press(page, "Change password");
  await submit(settings.dialog, { "Current password": "not it", "New password": "a newer password" }, "Save");
  await expect(page.getByLabel("Current password")).toHaveAttribute("aria-invalid", "true");
  await submit(settings.dialog, { "Current password": ADMIN.password }, "Save");
  await expect(page.getByText("Password changed.")).toBeVisible();

  await chat.sidebar.account("Sign out");
  await signIn(page, { ...ADMIN, password: "a newer password" });
  await expect(chat.button("Account: Operator")).toBeVisible();
});
