import type { Locator, Page } from "@playwright/test";

export class Sidebar {
  readonly root: Locator;
  readonly chats: Locator;
  readonly titleInput: Locator;

  constructor(private readonly page: Page) {
    this.root = page.getByRole("navigation", { name: "Sidebar" });
    this.chats = this.root.getByRole("region", { name: "Chats" }).getByRole("link");
    this.titleInput = this.root.getByRole("textbox", { name: "Chat title" });
  }

  async go(name: string) {
    await this.root.getByRole("link", { name, exact: true }).click();
  }

  /** The chats of a group, such as Pinned or Today, or of an open folder. */
  group(name: string): Locator {
    return this.root.getByRole("list", { name, exact: true }).getByRole("link");
  }

  /** Chooses from a chat's menu, through any submenus. */
  act(title: string, ...items: string[]) {
    return this.choose(`Actions for ${title}`, ...items);
  }

  async choose(button: string, ...items: string[]) {
    await this.root.getByRole("button", { name: button, exact: true }).first().click();
    for (const name of items) await this.page.getByRole("menu").last().getByText(name).click();
  }

  async account(item: "Settings" | "Sign out") {
    await this.root.getByRole("button", { name: /^Account:/ }).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }
}
