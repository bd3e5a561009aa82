import { press, submit } from "./pages/form";
import { check } from "./support/axe";
import { expect, test } from "./support/browser";
import { call } from "./support/model";

test.use({
  config: {
    agents: [
      { id: "planner", name: "Planner", toolkits: ["notes"], todos: true, plan_first: true },
      { id: "clerk", name: "Clerk", toolkits: ["tasks"] },
    ],
  },
});

const propose = (goal: string) => ({
  calls: [call("propose_plan", { goal, steps: ["Read the notes", "Sort them", "Tell everyone"] })],
});

test("a plan is revised, edited and approved, and its steps become to-dos", async ({ chat, model, page }) => {
  const todos = [
    { text: "Read the notes", status: "completed" },
    { text: "Sort them by date", status: "in_progress" },
    { text: "Tell everyone", status: "skipped" },
  ];
  await model.script(
    "Tidy",
    propose("Tidy up"),
    propose("Tidy up gently"),
    { calls: [call("update_todos", { todos })] },
    { text: "Half way." },
  );
  await chat.open("planner");
  await chat.send("Tidy my notes");
  const card = chat.card("Plan to review");
  await press(card, "Ask for a revision");
  await submit(card, { "What should change?": "Delete nothing" }, "Send request");
  await expect(card).toContainText("Tidy up gently");
  expect(JSON.stringify((await model.requests()).at(-1)?.messages)).toContain("Delete nothing");

  await card.getByLabel("Include step 3").uncheck();
  await check(page, "Tidy up gently");
  await submit(card, { "Step 2": "Sort them by date" }, "Approve plan");
  await chat.expectStatus("Completed");
  await expect(chat.card("Reviewed plan").last()).toContainText(/You approved the plan.*Sort them by date/);
  await expect(chat.card("Reviewed plan").locator("s")).toHaveText("Tell everyone");
  await expect(chat.answer).toContainText(/These to-dos remain:.*Sort them by date/);

  const chip = chat.button("Plan 1/2 Sort them by date");
  await chip.click();
  const panel = page.getByRole("complementary", { name: "Plan" });
  await expect(panel).toBeFocused();
  await expect(panel.getByRole("listitem").nth(1).getByRole("img")).toHaveAccessibleName("In progress");
  await check(page, "1 of 2 done");
  await page.keyboard.press("Escape");
  await expect(chip).toBeFocused();

  await page.setViewportSize({ width: 390, height: 844 });
  await chip.click();
  await press(page.getByRole("dialog", { name: "Plan" }), "Close panel");
  await expect(chip).toBeFocused();
});

test("a plan that is cancelled leaves no to-dos", async ({ chat, model }) => {
  await model.script("Tidy", propose("Tidy up"), { text: "As you wish." });
  await chat.open("planner");
  await chat.send("Tidy my notes");
  await press(chat.card("Plan to review"), "Cancel");
  await chat.expectStatus("Completed");
  await expect(chat.answer).toContainText("You cancelled the plan");
  await expect(chat.button(/^Plan \d/)).toHaveCount(0);
});

test("tasks come from an agent or a form, and are edited, ticked off and deleted", async ({
  chat,
  model,
  page,
}) => {
  const task = { title: "Renew the lease", priority: "urgent", due: "2020-01-31" };
  await model.script("Remind", { calls: [call("create_task", task)] }, { text: "Added." });
  await chat.open("clerk");
  await chat.send("Remind me");
  await press(chat.approval, "Approve");
  await chat.expectStatus("Completed");
  const { id } = chat;

  await chat.sidebar.go("Tasks");
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows).toContainText([/Renew the lease.*Urgent.*Overdue since Jan 31, 2020/]);
  await expect(rows.getByRole("link")).toHaveAttribute("href", `/c/${id}`);

  await press(page, "New task");
  const dialog = page.getByRole("dialog");
  await check(page, "Assignee");
  await submit(dialog, { Title: "Order tea", "Due date": "2099-03-01" }, "Save");
  await press(page, "Renew the lease");
  await dialog.getByLabel("Assignee").selectOption("Nobody");
  await dialog.getByLabel("Status").selectOption("In progress");
  await press(dialog, "Save");
  await expect(rows.filter({ hasText: "Renew" })).toContainText("In progress");
  await check(page, "Due Mar 1, 2099");
  await page.getByLabel("Assigned to me").check();
  await expect(rows).toContainText(["Order tea"]);
  await expect(rows).toHaveCount(1);

  await chat.sidebar.go("Inbox");
  await page.getByRole("region", { name: "My open tasks" }).getByLabel("Done: Order tea").click();
  await expect(rows).toHaveCount(0);

  await chat.sidebar.go("Tasks");
  await page.getByRole("radio", { name: "Done" }).check();
  await press(page, "Delete Order tea");
  await press(dialog, "Delete");
  await expect(page.getByText("No tasks here")).toBeVisible();
});
