import type { Page } from "@playwright/test";
import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";

const text = (name: string, content: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(content),
});
const table = (rows: number) =>
  ["id,city", ...Array.from({ length: rows }, (_, i) => `${i + 1},Town${i + 1}`)].join("\n");
const tray = (page: Page) => page.getByRole("list", { name: "Attachments" }).getByRole("listitem");

/** Drops or pastes a file that holds `content`, or without a name pastes the text itself. */
function give(page: Page, how: "drop" | "paste", content: string, name?: string) {
  return page.getByRole("textbox", { name: "Message", exact: true }).evaluate(
    (field, given) => {
      const data = new DataTransfer();
      if (given.name) data.items.add(new File([given.content], given.name));
      else data.setData("text/plain", given.content);
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      field.dispatchEvent(
        given.how === "drop" ? new DragEvent("drop", init) : new ClipboardEvent("paste", init),
      );
    },
    { how, content, name },
  );
}

test("files come by button, drop and paste, outlast a reload, and the answer says how each was read", async ({
  chat,
  page,
  model,
}) => {
  await chat.open("helper");
  const chooser = page.waitForEvent("filechooser");
  await chat.choose(chat.button("Add"), "Attach files");
  const photo = { name: "photo.png", mimeType: "image/png", buffer: await page.screenshot() };
  await (await chooser).setFiles([text("towns.csv", table(200)), photo]);
  await give(page, "drop", table(60_000), "all.csv");
  await give(page, "paste", "Not needed.", "extra.txt");
  await press(page, "Remove extra.txt");
  await page.reload();
  await expect(tray(page)).toHaveText([/towns.csvCSV · 2.\dkB/, /photo.pngPNG/, /all.csv/]);
  await expect(tray(page).locator("img")).toHaveJSProperty("naturalWidth", 640);
  await check(page, "towns.csv");

  await chat.ask("How many rows?");
  await expect(tray(page)).toHaveCount(0);
  await expect(chat.answer.getByRole("region", { name: "How the files were read" }).locator("p")).toHaveText([
    "towns.csv: read in full",
    /^photo.png: not seen/,
    /^all.csv: too large to read at once/,
  ]);
  await expect(chat.questions.getByRole("img", { name: "photo.png" })).toBeVisible();
  await chat.questions.getByRole("button", { name: "towns.csv" }).click();
  await expect(page.getByRole("dialog").getByRole("row")).toHaveCount(201);
  await check(page, "Town200");
  await press(page.getByRole("dialog"), "Close");

  await chat.questions.hover();
  await press(page, "Edit message");
  await press(page, "Remove all.csv");
  await page.getByRole("textbox", { name: "Edit message" }).fill("Which towns?");
  await page.keyboard.press("Enter");
  await expect(chat.questions).toContainText("Which towns?");
  await expect(chat.questions).not.toContainText("all.csv");
  await chat.expectStatus("Completed");
  expect((await model.requests()).at(-1)?.messages[0]?.text).toContain("| 200 | Town200 |");

  const share = await (
    await page.request.post(`${chat.url}/api/conversations/${chat.id}/shares`, { data: {} })
  ).json();
  await page.goto(`${chat.url}/s/${share.id}`);
  await expect(page.getByRole("img", { name: "photo.png" })).toHaveJSProperty(
    "naturalWidth",
    page.viewportSize()?.width,
  );
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "towns.csv" }).click();
  expect((await download).suggestedFilename()).toBe("towns.csv");
});

test("T3: 20,000 pasted lines become an attachment", async ({ chat, page }) => {
  await chat.open();
  await give(page, "paste", "A line of a long log\n".repeat(20_000));
  await expect(tray(page)).toHaveText(/Pasted text.txtTXT · 420kB/);
  await expect(chat.input).toHaveValue("");
  await press(page, "Send");
  await chat.expectStatus("Completed");
  await expect(chat.answer).toContainText("Pasted text.txt: too large to read at once");
});

test.describe("with limits", () => {
  test.use({ config: { agents: [{ id: "reader", name: "Reader", attachments: ["text"] }] } });

  test("a refusal comes before the upload and names the limit, and an upload can be cancelled", async ({
    chat,
    page,
  }) => {
    await page.goto(`${chat.url}/settings/files`);
    await submit(page, { "Size of one file (MB)": "1" }, "Save");
    await check(page, "The limits are saved.");
    await chat.open("reader");
    const uploaded: string[] = [];
    // Never answered, so that the upload stays under way.
    await page.route(/api\/attachments\?/, (route) => void uploaded.push(route.request().url()));
    const files = [text("big.txt", "a".repeat(2 ** 20 + 1)), text("a.pdf", "x"), text("slow.txt", "x")];
    await page.locator("input[type=file]").setInputFiles(files);
    await expect(tray(page)).toContainText(["at most 1 MB", "takes only text and code", "slow.txt"]);
    await expect(page.getByRole("progressbar", { name: "Uploading slow.txt" })).toBeVisible();
    await expect.poll(() => uploaded).toEqual([expect.stringContaining("slow.txt")]);
    await chat.input.fill("Hello");
    await expect(chat.button("Send")).toBeDisabled();
    await press(page, "Cancel slow.txt");
    await chat.ask("Hello");
    await expect(chat.questions).toHaveText("Hello");
  });
});

test("the library takes uploads and versions, and @ attaches from it", async ({ chat, page, model }) => {
  await chat.open();
  await chat.sidebar.go("Library");
  await check(page, "No files here yet");
  await press(page, "New bucket");
  await submit(page.getByRole("dialog"), { Name: "Price lists", "Keep files for (days)": "30" }, "Save");
  await expect(page.getByText("Files are deleted 30 days after their upload.")).toBeVisible();
  await page
    .locator("input[type=file]")
    .setInputFiles([
      text("prices.md", "# Old prices"),
      text("prices.md", "# New prices"),
      text("other.txt", "x"),
    ]);
  await expect(page.getByRole("button", { name: /^other.txt/ })).toBeVisible();
  await page.getByLabel("Find a file").fill("PRI");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/prices.mdVersion 2/]);
  await check(page, "prices.md");
  await press(page, "Versions of prices.md");
  await page.getByRole("button", { name: "prices.md Version 1" }).click();
  await expect(page.getByRole("heading", { name: "Old prices" })).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("prices.md");

  await chat.open();
  await chat.input.pressSequentially("See @pri");
  await page.getByRole("option", { name: "prices.md" }).click();
  await chat.ask("See");
  expect((await model.requests()).at(-1)?.messages[0]?.text).toContain("# New prices");

  await page.goto(`${chat.url}/library/price-lists`);
  await press(page, "Delete prices.md");
  await press(page.getByRole("dialog"), "Delete");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/other.txt/]);
  await press(page, "Bucket settings");
  await press(page, "Delete bucket");
  await press(page.getByRole("dialog"), "Delete");
  await expect(page.getByRole("navigation", { name: "Buckets" }).getByRole("link")).toHaveText([
    "files",
    "attachments",
  ]);
});
