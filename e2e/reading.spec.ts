import type { Route } from "@playwright/test";
import type { Chat } from "./pages/chat";
import { press } from "./pages/form";
import { expect, test } from "./support/browser";
import { listen } from "./support/listen";

test("Markdown is drawn, and code is highlighted and can be copied", async ({ chat, model }) => {
  const code = 'func main() {\n\n\tprintln("hi")\n}';
  await model.script("Show", {
    text: `## Plan\n\n| Step | Who |\n|-|-|\n| **One** | You |\n\n\`\`\`go\n${code}\n\`\`\``,
  });
  await chat.open();
  await chat.ask("Show me");
  await expect(chat.answer.getByRole("heading", { name: "Plan" })).toBeVisible();
  await expect(chat.answer.getByRole("cell")).toHaveText(["One", "You"]);
  await expect(chat.answer.locator(".hljs-keyword")).toHaveText("func");

  await press(chat.answer, "Copy code");
  await expect(chat.button("Copied")).toBeVisible();
  await chat.input.press("ControlOrMeta+v");
  await expect(chat.input).toHaveValue(code);
});

test("T4: nothing in an answer loads or runs", async ({ chat, model, page }) => {
  const hits: unknown[] = [];
  const outside = await listen((request, response) => {
    hits.push(request.url);
    response.end();
  });
  const lines = [
    `![](${outside.url}/?q=secret)`,
    `<img src="${outside.url}/raw" onerror="document.title='ran'">`,
    "<script>document.title='ran'</script>",
    "[Click me](javascript:document.title='ran')",
  ];
  await model.script("Show", { text: lines.join("\n\n"), delayMs: 60 });
  await chat.open();
  await chat.ask("Show me");

  await chat.answer.getByText("Click me").click();
  await expect(chat.answer).toContainText("<script>");
  await expect(chat.answer.locator("img, script")).toHaveCount(0);
  await expect(chat.answer.getByRole("link")).toHaveText(["Image"]);
  await expect(page).toHaveTitle("Show me · Parley");
  await outside.close();
  expect(hits).toEqual([]);
});

/** Waits until the answer has grown by a few lines. */
async function growth(chat: Chat) {
  const lines = chat.answer.locator("p");
  await expect(lines.nth((await lines.count()) + 4)).toBeAttached();
}

test("auto-scroll pauses when the reader scrolls up, and resumes near the end", async ({
  chat,
  model,
  page,
}) => {
  const below = async () => (await chat.scroll()).below;
  await model.script("Go on", {
    text: `${"Line.\n\n".repeat(60)}${"Line. \n\n".repeat(1000)}`,
    delayMs: 200,
  });
  await chat.open();
  // Not chat.send, which looks for the question: the first word pushes that out of the list.
  await chat.input.fill("Go on and on");
  await chat.button("Send").click();
  await expect(chat.answer).toContainText("Line.");
  await growth(chat);
  await expect.poll(below).toBeLessThan(5);

  await chat.list.hover();
  await page.mouse.wheel(0, -400);
  await expect(chat.button("Go to the latest message")).toBeVisible();
  await growth(chat);
  const { above } = await chat.scroll();
  await growth(chat);
  expect((await chat.scroll()).above).toBe(above);

  await chat.list.evaluate((box) => box.scrollTo(0, box.scrollHeight - box.clientHeight - 20));
  await growth(chat);
  await expect.poll(below).toBeLessThan(5);

  await page.mouse.wheel(0, -400);
  await chat.button("Go to the latest message").click();
  await growth(chat);
  await expect.poll(below).toBeLessThan(5);
});

test("history loads 50 messages at a time into a virtual list, without moving the page", async ({
  chat,
  page,
}) => {
  const id = await chat.seed(60);
  await page.goto(`${chat.url}/c/${id}`);
  await expect(chat.question(60)).toBeInViewport();

  // Each page is held back until the oldest loaded message has been seen and measured.
  for (const oldest of [36, 11]) {
    const held = new Promise<Route>((resolve) => page.route("**/messages?before=*", resolve, { times: 1 }));
    await chat.list.evaluate((box) => box.scrollTo(0, 0));
    await expect(chat.question(oldest)).toBeInViewport();
    const top = async () => (await chat.question(oldest).boundingBox())?.y ?? Number.NaN;
    const before = await top();
    await (await held).continue();
    await expect(chat.question(oldest - 1)).toBeAttached();
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
  }

  await chat.list.evaluate((box) => box.scrollTo(0, 0));
  await expect(chat.question(1)).toBeInViewport();
  await expect(chat.button("Show earlier messages")).toHaveCount(0);
  expect(await page.getByRole("article").count()).toBeLessThan(40);
});

test("a chat that is cleared says so, and can start afresh", async ({ chat, page }) => {
  await chat.open();
  await chat.ask("Hello");
  await expect(await page.request.delete(`${chat.url}/api/conversations/${chat.id}/messages`)).toBeOK();
  await expect(chat.list.getByRole("heading", { name: "No messages" })).toBeVisible();
  await chat.ask("Again");
  await expect(chat.questions).toHaveText(["Again"]);
});

test("an imported chat shows its system message and files, and an answer with no figures", async ({
  chat,
  page,
}) => {
  const id = await chat.seed(1);
  const view = await (await page.request.get(`${chat.url}/api/conversations/${id}`)).json();
  const imported = { status: "completed", authorId: "", createdAt: Date.UTC(2023, 5, 15) };
  const opening = [
    { type: "system", text: "Answer in French." },
    { type: "reasoning", text: "A greeting." },
    { type: "text", text: "Bonjour" },
  ];
  const files = [
    { id: "photo", name: "photo.png", mediaType: "image/png" },
    { id: "notes", name: "notes.pdf", mediaType: "application/pdf", size: 2000 },
    { name: "lost.csv" },
  ];
  view.messages = [
    { ...imported, id: "a", depth: 1, role: "assistant", parts: opening },
    { ...imported, id: "q", depth: 2, role: "user", parts: files.map((file) => ({ type: "file", file })) },
  ];
  await page.routeWebSocket("**/api/live", (socket) =>
    socket.onMessage(() => socket.send(JSON.stringify({ type: "snapshot", conversationId: id, view }))),
  );
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 120 } });
  await page.route("**/api/files/photo/thumbnail", (route) => route.fulfill({ body: picture }));
  await page.goto(`${chat.url}/c/${id}`);

  await expect(chat.answer.locator("footer")).toHaveText(/^CompletedJun 1\d, 2023/);
  await expect(chat.button("Reasoning and tools")).toBeVisible();
  await expect(chat.button("Regenerate")).toHaveCount(0);
  await expect(chat.answer).not.toContainText("Answer in French.");
  await chat.button("System message").click();
  await expect(chat.answer).toContainText("Answer in French.");
  await expect(chat.questions.getByRole("img", { name: "photo.png" })).toBeVisible();
  await expect(chat.questions.getByRole("button", { name: "notes.pdf PDF · 2kB" })).toBeVisible();
  await expect(chat.questions).toContainText("lost.csvNot in the import");
});
