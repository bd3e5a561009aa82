import { Chat } from "./pages/chat";
import { press } from "./pages/form";
import { expect, test } from "./support/browser";
import { listen } from "./support/listen";
import { test as unguarded } from "./support/servers";

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

test("a wide table scrolls by itself, and is copied with tabs", async ({ chat, model, page }) => {
  const wide = "w".repeat(150);
  await model.script("Show", { text: `| Name | Size |\n|-|-|\n| ${wide} | $|x|$ |` });
  await chat.open();
  await chat.ask("Show me");
  await expect(chat.answer.locator(".katex")).not.toBeInViewport();
  await chat.answer.getByRole("table").locator("..").hover();
  await page.mouse.wheel(5000, 0);
  await expect(chat.answer.locator(".katex")).toBeInViewport();

  await press(chat.answer, "Copy table");
  await expect(chat.button("Copied")).toBeVisible();
  await chat.input.press("ControlOrMeta+v");
  await expect(chat.input).toHaveValue(`Name\tSize\n${wide}\t|x|`);
});

test("T2: formulas are typeset, and prices are not", async ({ chat, model }) => {
  const lines = [
    String.raw`**$4** or $5.50, R$ 12,29, $3M; area $x^2$ and \(y\)`,
    String.raw`\[a_1 * b_2 * c\]`,
    "$$\nE\n=\nmc^2\n$$",
    String.raw`Broken: $\frac{1$`,
    "    indented $code$",
  ];
  await model.script("Show", { text: lines.join("\n\n") });
  await chat.open();
  await chat.ask("Show me");
  await expect(chat.answer.locator("annotation")).toHaveText(["x^2", "y", "a_1 * b_2 * c", "E = mc^2"]);
  await expect(chat.answer.locator(".katex-display")).toHaveCount(2);
  await expect(chat.answer).toContainText("$4 or $5.50, R$ 12,29, $3M; area");
  await expect(chat.answer.locator("code")).toHaveText([String.raw`$\frac{1$`, "indented $code$"]);
});

// Each has the label "Order".
const DIAGRAMS = {
  flowchart: "flowchart LR\n  A[Order] --> B{Paid?}\n  B -->|yes| C[Ship<br>today]",
  sequence: "sequenceDiagram\n  Shop->>Bank: Order\n  Bank-->>Shop: Paid",
  class: "classDiagram\n  Order <|-- Refund\n  Order : +total()",
  state: "stateDiagram-v2\n  [*] --> Order\n  Order --> Shipped",
  Gantt: "gantt\n  dateFormat YYYY-MM-DD\n  section Shop\n  Order :2026-01-01, 9d",
  "mind map": "mindmap\n  root((Order))\n    Payment\n    Delivery",
  ER: "erDiagram\n  Customer ||--o{ Order : places",
};

test("seven kinds of diagram are drawn, each with a text alternative", async ({ chat, model }) => {
  await chat.open();
  for (const [kind, code] of Object.entries(DIAGRAMS)) {
    await model.script(`Draw ${kind}`, { text: fence("mermaid", code) });
    await chat.ask(`Draw ${kind}`);
    const image = chat.answer.getByRole("img", { name: /^Diagram: .*Order/ });
    await expect(image, kind).toBeVisible();
    await image.evaluate((element: HTMLImageElement) => element.decode());
  }
});

test("a diagram follows the theme, and can be panned, zoomed and reset on the whole screen", async ({
  chat,
  model,
  page,
}) => {
  await model.script("Draw", { text: fence("mermaid", DIAGRAMS.flowchart) });
  await chat.open();
  await chat.ask("Draw it");
  const inline = chat.answer.getByRole("img", { name: /^Diagram/ });
  const styles = () => inline.getAttribute("src");
  const light = await styles();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(styles).not.toBe(light);

  await press(chat.answer, "Full screen");
  const viewer = page.getByRole("dialog", { name: "Diagram" });
  const image = viewer.getByRole("img", { name: /^Diagram/ });
  await press(viewer, "Zoom in");
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(450, 320);
  await page.mouse.up();
  await page.keyboard.press("ArrowLeft");
  await expect(image).toHaveCSS("transform", "matrix(1.25, 0, 0, 1.25, 110, 20)");
  await press(viewer, "Reset view");
  await expect(image).toHaveCSS("transform", "matrix(1, 0, 0, 1, 0, 0)");

  await page.keyboard.press("Escape");
  await press(chat.answer, "Code");
  await expect(chat.answer.locator("pre")).toContainText("flowchart LR");
});

test("a diagram is source while it streams, and stays so with a message if it is broken", async ({
  chat,
  model,
}) => {
  await model.script("Draw", { text: `\`\`\`mermaid\nflowchart LR\n${"A --> [ ".repeat(500)}`, delayMs: 50 });
  await chat.open();
  await chat.send("Draw it");
  await expect(chat.answer.locator("pre")).toContainText("A --> [ ".repeat(5));
  await expect(chat.answer).not.toContainText("could not be drawn");

  await chat.button("Stop").click();
  await expect(chat.answer).toContainText("This diagram could not be drawn");
  await expect(chat.answer.locator("pre")).toContainText("flowchart LR");
});

const previewOf = (chat: Chat, language: string) =>
  chat.answer.getByTitle(`Preview of ${language}`).contentFrame().locator("iframe").contentFrame();

test("HTML and SVG are previewed on request, and their scripts run on a second one", async ({
  chat,
  model,
}) => {
  const html = fence("html", `<button onclick="this.textContent = 'Pressed'">Press</button>`);
  const svg = fence("svg", '<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>');
  await model.script("Show", { text: `${svg}\n\n${html}` });
  await chat.open();
  await chat.ask("Show me");
  await expect(chat.button("Preview")).toHaveCount(2);
  await expect(chat.answer.locator("iframe")).toHaveCount(0);

  await chat.button("Preview").first().click();
  await expect(previewOf(chat, "svg").locator("circle")).toBeVisible();
  await chat.button("Code").click();
  await chat.button("Preview").last().click();
  const button = previewOf(chat, "html").getByRole("button");
  await button.click();
  await expect(button).toHaveText("Press");
  await chat.button("Run scripts").click();
  await button.click();
  await expect(button).toHaveText("Pressed");
});

// The usual fixtures fail a test in which the content policy has to step in.
unguarded("a preview reaches neither the network nor the app", async ({ page, parley, model }) => {
  const hits: unknown[] = [];
  const outside = await listen((request, response) => {
    hits.push(request.url);
    response.end();
  });
  const api = `${parley.url}/api/auth/session?from=preview`;
  page.on("response", (response) => response.url() === api && hits.push(api));
  const html = `<link rel="stylesheet" href="${outside.url}/style"><img src="${outside.url}/image">
<script src="${outside.url}/script"></script><iframe src="${outside.url}/frame"></iframe>
<a href="${api}">Leave</a><output></output>
<script>
const tries = [
  () => document.cookie,
  () => localStorage.length,
  () => parent.document.title,
  () => top.document.title,
  () => new RTCPeerConnection(),
  () => fetch("${outside.url}/fetch", { mode: "no-cors" }),
  () => fetch("${api}", { mode: "no-cors", credentials: "include" }),
];
Promise.allSettled(tries.map(async (attempt) => attempt())).then((outcomes) => {
  document.querySelector("output").value = [origin, ...outcomes.map(({ status }) => status)].join(" ");
});
</script>`;
  await model.script("Show", { text: fence("html", html) });
  await parley.setUp(page.request);
  const chat = new Chat(page, parley.url);
  await chat.open();
  await chat.ask("Show me");
  await press(chat.answer, "Preview");
  await press(chat.answer, "Run scripts");

  const preview = previewOf(chat, "html");
  await expect(preview.locator("output")).toHaveText(`null${" rejected".repeat(7)}`);
  const refused = page.waitForEvent(
    "console",
    (line) => /Framing|to frame/.test(line.text()) && line.text().includes(parley.url),
  );
  await preview.getByRole("link").click();
  await refused;
  await outside.close();
  expect(hits).toEqual([]);
});
