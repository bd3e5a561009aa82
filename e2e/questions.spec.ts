import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

test.use({ config: { agents: [{ id: "asker", name: "Asker", toolkits: ["questions", "forms"] }] } });

const echo = { text: "You said: {{result}}" };

test("a question survives a restart with what was typed, and stays in the answer", async ({
  chat,
  model,
  parley,
  page,
}) => {
  const question = { question: "Which regions?", options: ["North", "South", "West"], multiple: true };
  await model.script("Report", { calls: [call("ask_user", question)] }, echo);
  await chat.open("asker");
  await chat.send("Report on sales");
  const card = chat.card("Question");
  await card.getByLabel("North").check();
  await card.getByLabel("West").check();
  await card.getByRole("textbox").fill("Skip returns");
  await card.getByRole("textbox").dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await check(page, "Which regions?");

  await parley.kill();
  await parley.run();
  await page.reload();
  await expect(card.getByLabel("West")).toBeChecked();
  await card.getByRole("textbox").press("Enter");
  await chat.expectStatus("Completed");
  await expect(chat.texts).toContainText(/North\s+West\s+Skip returns/);
  await expect(chat.card("Answered question")).toContainText(/Which regions\?North\s+West/);

  await chat.send("Report again");
  await press(card, "Skip");
  await expect(chat.answer).toContainText("You skipped the question");
});

const at = (path: string) => ({ path });
const text = (id: string, words: string) => ({ id, component: "Text", text: words });

const booking = [
  {
    id: "root",
    component: "Column",
    children: ["title", "name", "code", "room", "day", "seats", "lunch", "book"],
  },
  text("title", "Book a room ![](https://elsewhere.example/?q=secret) <script>alert(1)</script>"),
  { id: "name", component: "TextField", label: "Name", value: at("/name") },
  { id: "code", component: "TextField", label: "Door code", variant: "obscured", value: at("/door") },
  {
    id: "room",
    component: "ChoicePicker",
    label: "Room",
    options: ["Attic", "Cellar"].map((label) => ({ label, value: label.toLowerCase() })),
    value: at("/room"),
  },
  { id: "day", component: "DateTimeInput", label: "Day", enableDate: true, value: at("/day") },
  { id: "seats", component: "Slider", label: "Seats", min: 1, max: 12, value: at("/seats") },
  { id: "lunch", component: "CheckBox", label: "Lunch", value: at("/lunch") },
  {
    id: "book",
    component: "Button",
    variant: "primary",
    child: "label",
    checks: [{ condition: { call: "required", args: { value: at("/name") } }, message: "Give a name." }],
    action: { event: { name: "book", context: { who: at("/name") } } },
  },
  text("label", "Book"),
];

test("a surface sends its data, and is then read-only", async ({ chat, model, page }) => {
  const surface = { components: booking, data: { name: "", room: [], seats: 4 } };
  await model.script("Book", { calls: [call("render_a2ui", surface)] }, echo);
  await chat.open("asker");
  await chat.send("Book something");
  const card = chat.card("Form from the agent");
  await expect(card.getByRole("button", { name: "Book" })).toBeDisabled();
  await expect(card.locator("img, script")).toHaveCount(0);
  await card.getByLabel("Name").fill("Ada");
  await card.getByLabel("Door code").fill("4711");
  await card.getByLabel("Cellar").check();
  await check(page, "Book a room");

  await page.reload();
  await expect(card.getByLabel("Door code")).toHaveValue("");
  await card.getByLabel("Lunch").check();
  await submit(card, { Day: "2031-05-06", Seats: "6" }, "Book");
  await chat.expectStatus("Completed");
  const result = (await model.requests()).at(-1)?.messages.at(-1)?.calls?.[0]?.result ?? "";
  for (const sent of ['"who":"Ada"', '"room":["cellar"]', '"day":"2031-05-06"', '"seats":6', '"lunch":true'])
    expect(result).toContain(sent);
  const answered = chat.card("Answered form");
  await expect(answered.getByLabel("Name")).toHaveValue("Ada");
  await expect(answered.getByLabel("Name")).toBeDisabled();

  await chat.send("Book another");
  await press(card, "Cancel");
  await expect(chat.answer).toContainText("You cancelled");
});
