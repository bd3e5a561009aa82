import type { WebSocketRoute } from "@playwright/test";
import { expect, test } from "./support/browser";
import { countTo, firstThen, HELLO } from "./support/model";

test("S1: a reload in the middle of an answer shows every number once, and keeps the model", async ({
  chat,
  model,
  page,
}) => {
  await model.script("Count", { text: countTo(200), delayMs: 50 });
  await chat.open();
  await chat.pickModel("large");
  await chat.send("Count slowly");
  await expect(chat.answer).toContainText(" 80 ", { timeout: 20_000 });

  await page.reload();
  await chat.expectStatus("Working");
  await chat.expectStatus("Completed");
  await expect(chat.texts).toHaveText([countTo(200)]);
  await expect(chat.button("Model: large")).toBeVisible();
  expect(await model.requests()).toMatchObject([{ model: "large" }]);
});

test("S2: after a crash in the middle of an answer, its start is kept and the run finishes", async ({
  chat,
  model,
  parley,
  page,
}) => {
  await model.script("Count", firstThen({ text: countTo(200), delayMs: 50 }, { text: "All counted." }));
  await chat.open();
  await chat.send("Count slowly");
  // Text is stored within a second, which is 20 numbers.
  await expect(chat.answer).toContainText(" 40 ");

  await parley.kill();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await parley.run();

  await chat.expectStatus("Completed");
  await expect(page.getByRole("article")).toHaveCount(2);
  await expect(chat.texts).toHaveText([/^1 2 3 4 5 /, "All counted."]);
  await expect(chat.answer).toContainText("Cut off here");
});

test("S3: a message from a stale tab follows the one that it missed", async ({ chat, context, page }) => {
  await chat.open();
  await chat.ask("One");

  let stale = false;
  await context.routeWebSocket("**/api/live", (socket) => {
    socket.connectToServer().onMessage((frame) => stale || socket.send(frame));
  });
  const other = await chat.inNewTab();
  await expect(other.questions).toHaveText(["One"]);
  stale = true;

  await chat.ask("Two");
  await expect(other.questions).toHaveText(["One"]);
  await other.input.fill("Three");
  await other.button("Send").click();

  const all = ["One", "Two", "Three"].flatMap((question) => [question, new RegExp(HELLO)]);
  await expect(page.getByRole("article")).toHaveText(all);
  stale = false;
  await other.page.reload();
  await expect(other.page.getByRole("article")).toHaveText(all);
});

test("S6: ten tabs all load and stay live", async ({ chat, model }) => {
  await chat.open();
  await chat.ask("One");
  const tabs = [chat];
  while (tabs.length < 10) tabs.push(await chat.inNewTab());

  await model.script("Two", { text: "Seen everywhere." });
  await tabs[9]?.send("Two");
  for (const tab of tabs) await expect(tab.answer).toContainText("Seen everywhere.");
});

test("a lost connection shows Reconnecting, and Retry now recovers with nothing missing or doubled", async ({
  chat,
  model,
  page,
}) => {
  const sockets: WebSocketRoute[] = [];
  let refused: number | undefined;
  await page.routeWebSocket("**/api/live", (socket) => {
    if (refused === undefined) return void sockets.push(socket, socket.connectToServer());
    refused++;
    socket.close();
  });
  await model.script("Count", { text: countTo(200), delayMs: 35 });
  await chat.open();
  await chat.send("Count slowly");
  await expect(chat.answer).toContainText(" 10 ");

  refused = 0;
  for (const socket of sockets) await socket.close();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  // After three refusals the app waits 3 s or more, so only the button can be this quick.
  await expect.poll(() => refused, { intervals: [20] }).toBe(3);
  refused = undefined;
  await chat.button("Retry now").click();
  await expect(page.getByText("Reconnecting")).toBeHidden({ timeout: 2000 });

  await chat.expectStatus("Completed");
  await expect(chat.texts).toHaveText([countTo(200)]);
});

test("leaving a conversation does not stop its run", async ({ chat, model }) => {
  await model.script("Count", { text: countTo(60), delayMs: 25 });
  await chat.open();
  await chat.send("Count slowly");
  await expect(chat.answer).toContainText("1 2 3");
  await chat.sidebar.go("Agents");
  await expect.poll(() => model.active()).toBe(0);

  await chat.sidebar.go("Count slowly");
  await chat.expectStatus("Completed");
  await expect(chat.texts).toHaveText([countTo(60)]);
});
