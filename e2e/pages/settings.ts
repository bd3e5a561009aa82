import type { Locator, Page } from "@playwright/test";
import { press, submit } from "./form";

export class Settings {
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    this.dialog = page.getByRole("dialog");
  }

  async open(section: string) {
    await this.page.goto(`${this.url}/settings/${section}`);
  }

  row(text: string): Locator {
    return this.page.getByRole("main").getByRole("listitem").filter({ hasText: text });
  }

  /** Invites someone, and gives their link. */
  async invite(email: string): Promise<string> {
    await this.open("people");
    await press(this.page, "Invite");
    await submit(this.dialog, { Email: email }, "Create link");
    return this.takeSecret("Invitation link");
  }

  async createToken(name: string): Promise<string> {
    await this.open("account");
    await press(this.page, "New token");
    await submit(this.dialog, { Name: name }, "Create token");
    return this.takeSecret("API token");
  }

  async remove(verb: "Delete" | "Revoke", name: string) {
    await press(this.page, `${verb} ${name}`);
    await press(this.dialog, verb);
    await this.dialog.waitFor({ state: "detached" });
  }

  private async takeSecret(label: string): Promise<string> {
    const secret = await this.dialog.getByLabel(label).inputValue();
    await press(this.dialog, "Done");
    return secret;
  }
}
