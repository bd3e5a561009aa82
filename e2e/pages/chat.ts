import { randomUUID } from "node:crypto";
import { expect, type Locator, type Page } from "@playwright/test";
import { Sidebar } from "./sidebar";

/** An agent's welcome page, and the conversation that it turns into. */
export class Chat {
  readonly sidebar: Sidebar;
  readonly input: Locator;
  readonly list: Locator;
  readonly questions: Locator;
  readonly answers: Locator;
  /** The newest answer. */
  readonly answer: Locator;
  /** The text parts of the newest answer. */
  readonly texts: Locator;
  readonly approval: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.sidebar = new Sidebar(page);
    this.input = page.getByRole("textbox", { name: "Message", exact: true });
    this.list = page.getByRole("region", { name: "Messages" });
    this.questions = page.getByRole("article", { name: "Your message" });
    this.answers = page.getByRole("article", { name: "Answer" });
    this.answer = this.answers.last();
    this.texts = this.answer.locator(".markdown");
    this.approval = page.getByRole("group", { name: /^Approval for/ });
  }

  get id(): string {
    return this.page.url().split(/\/c\/|\?/)[1] ?? "";
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(agentId = "assistant") {
    await this.page.goto(`${this.url}/chat/${agentId}`);
    await expect(this.input).toBeVisible();
  }

  /** Opens the same page in another tab. */
  async inNewTab(): Promise<Chat> {
    const tab = new Chat(await this.page.context().newPage(), this.url);
    await tab.page.goto(this.page.url());
    await expect(tab.input).toBeVisible();
    return tab;
  }

  /** Sends a message, and waits until the conversation shows it. */
  async send(text: string) {
    await this.input.fill(text);
    await this.button("Send").click();
    await expect(this.questions.last()).toContainText(text);
    await expect(this.input).toHaveValue("");
  }

  /** Sends a message, and waits for the whole answer. */
  async ask(text: string) {
    await this.send(text);
    await this.expectStatus("Completed");
  }

  async expectStatus(status: string) {
    // The last of all messages, so that the answer before a new question does not count.
    await expect(this.page.getByRole("article").last().locator("footer")).toContainText(status, {
      timeout: 20_000,
    });
  }

  async pickModel(name: string) {
    await this.button(/^Model:/).click();
    await this.page.getByRole("menuitemradio", { name }).click();
    await expect(this.button(`Model: ${name}`)).toBeVisible();
  }

  /** Makes a chat of "Question 1", "Question 2" and so on through the API, and gives its id. */
  async seed(turns: number, padding = ""): Promise<string> {
    const id = randomUUID();
    const { request } = this.page;
    const address = `${this.url}/api/conversations/${id}`;
    for (let turn = 1; turn <= turns; turn++) {
      const data = {
        clientId: randomUUID(),
        agentId: "assistant",
        text: `Question ${turn}${padding}`,
        timeZone: "UTC",
      };
      await expect(await request.post(`${address}/messages`, { data })).toBeOK();
      await expect
        .poll(async () => (await (await request.get(address)).json()).status, { intervals: [10] })
        .toBe("idle");
    }
    return id;
  }

  /** One of the questions that `seed` asks. */
  question(turn: number): Locator {
    return this.list.getByText(`Question ${turn}`, { exact: true });
  }

  /** Opens the menu of `button`, and chooses from it. */
  async choose(button: Locator, item: string | RegExp) {
    await button.click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** A card in the conversation, such as "Question". */
  card(name: string): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  async unfoldWork() {
    await this.answer.getByRole("button", { name: /^Worked for/ }).click();
  }

  /** Gives how many pixels of the conversation lie above and below what is on screen. */
  scroll() {
    return this.list.evaluate((box) => ({
      above: box.scrollTop,
      below: box.scrollHeight - box.scrollTop - box.clientHeight,
    }));
  }
}
