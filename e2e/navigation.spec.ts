import type { Chat } from "./pages/chat";
import { press } from "./pages/form";
import { expect, test } from "./support/browser";

/** Scrolls to one end again and again, as pages come, until a question is in view. */
async function scrollUntil(chat: Chat, end: "top" | "bottom", turn: number) {
  await expect(async () => {
    await chat.list.evaluate((box, up) => box.scrollTo(0, up ? 0 : box.scrollHeight), end === "top");
    await expect(chat.question(turn)).toBeInViewport({ timeout: 300 });
  }).toPass({ intervals: [0], timeout: 15_000 });
}

test("a jump loads only the page around it, and scrolling pages both ways to the live end", async ({
  chat,
  page,
}) => {
  const id = await chat.seed(110);
  const { items } = await (
    await page.request.get(`${chat.url}/api/conversations/${id}/messages?from=81`)
  ).json();
  const pages: string[] = [];
  page.on(
    "request",
    (request) => request.url().includes("/messages?") && pages.push(new URL(request.url()).search),
  );
  await page.goto(`${chat.url}/c/${id}?m=${items[0].id}`);
  await expect(page.locator("[data-highlighted]")).toContainText("Question 41");
  await expect(chat.question(41)).toBeInViewport();
  expect(pages).toEqual(["?from=61"]);

  await scrollUntil(chat, "top", 1);
  await scrollUntil(chat, "bottom", 110);
  await expect(chat.button("Show later messages")).toHaveCount(0);

  await page.reload();
  await chat.choose(chat.button("Chat actions"), "Go to the first message");
  await expect(chat.question(1)).toBeInViewport();
  await chat.button("Go to the latest message").click();
  await expect(chat.question(110)).toBeInViewport();

  await chat.choose(chat.button("Chat actions"), "Go to the first message");
  await expect(chat.question(1)).toBeInViewport();
  await chat.ask("Question 111");
  await expect(chat.question(111)).toBeInViewport();
});

test("the outline appears with the fifth question", async ({ chat, page }) => {
  const outline = page.getByRole("navigation", { name: "Outline" });
  const sampled = page.waitForResponse("**/outline?sample=true");
  await page.goto(`${chat.url}/c/${await chat.seed(4)}`);
  await sampled;
  await expect(outline).toHaveCount(0);
  await chat.ask("Question 5");
  await expect(outline.getByRole("button", { name: /^Question/ })).toHaveCount(5);
});

test("the outline calls a turn with no label Untitled", async ({ chat, page }) => {
  await page.route("**/outline?sample=true", async (route) => {
    const json = await (await route.fetch()).json();
    json.items[0].label = "";
    await route.fulfill({ json });
  });
  await page.goto(`${chat.url}/c/${await chat.seed(5)}`);
  await chat.button("Untitled").click();
  await expect(chat.question(1)).toBeInViewport();
});

test("the outline samples six turns, lists them all, and jumps without moving the focus", async ({
  chat,
  page,
}) => {
  await page.goto(`${chat.url}/c/${await chat.seed(60)}`);
  const markers = page
    .getByRole("navigation", { name: "Outline" })
    .getByRole("button", { name: /^Question/ });
  await expect(markers).toHaveCount(6);
  await expect(markers.last()).toHaveAttribute("aria-current");

  await chat.button("Open the outline").click();
  const list = page.getByRole("dialog", { name: "Outline" });
  await expect(list.locator("[aria-current]")).toHaveText("Question 60");
  await expect(list.locator("[aria-current]")).toBeInViewport();
  expect(await list.getByRole("button").count()).toBeLessThan(40);
  await list.hover();
  await page.mouse.wheel(0, -5000);
  await press(list, "Question 3");
  await expect(chat.question(3)).toBeInViewport();
  await expect(list.locator("[aria-current]")).toHaveText("Question 3");
  await expect(list.locator("[aria-current]")).toBeFocused();
  await expect(markers.first()).toHaveAttribute("aria-current");

  await page.keyboard.press("Escape");
  await markers.last().click();
  await expect(chat.question(60)).toBeInViewport();
  await expect(markers.last()).toBeFocused();
});

test("playback steps by keys and buttons, pages as it goes, and calls no model", async ({
  chat,
  model,
  page,
}) => {
  await page.goto(`${chat.url}/c/${await chat.seed(55)}`);
  await chat.choose(chat.button("Chat actions"), "Playback");
  const bar = page.getByRole("region", { name: "Playback" });
  await expect(bar).toContainText("1 of 110");
  await expect(page.getByRole("article")).toHaveText(["Question 1"]);

  await press(bar, "Next message");
  await expect(chat.answers).toHaveCount(1);
  await expect(chat.button("Regenerate")).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await expect(chat.answers).toHaveCount(0);

  await bar.getByRole("slider").fill("50");
  await press(bar, "Next message");
  await expect(bar).toContainText("51 of 110");
  await expect(page.getByRole("article").last()).toHaveText("Question 26");
  await expect(chat.question(26)).toBeInViewport();

  await page.keyboard.press("Escape");
  await expect(chat.input).toBeVisible();
  await expect(chat.question(27)).toBeAttached();
  expect(await model.requests()).toHaveLength(55);
});
