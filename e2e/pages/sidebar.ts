import type { Locator, Page } from "@playwright/test";

export class Sidebar {
  readonly root: Locator;
  readonly chats: Locator;
  readonly titleInput: Locator;

  constructor(private readonly page: Page) {
    this.root = page.getByRole("navigation", { name: "Sidebar" });
    this.chats = this.root.getByRole("list", { name: "Chats" }).getByRole("link");
    this.titleInput = this.root.getByRole("textbox", { name: "Chat title" });
  }

  async go(name: string) {
    await this.root.getByRole("link", { name, exact: true }).click();
  }

  async act(title: string, action: "Rename" | "Delete") {
    await this.root.getByRole("button", { name: `Actions for ${title}` }).click();
    await this.page.getByRole("menuitem", { name: action }).click();
  }

  async account(item: "Settings" | "Sign out") {
    await this.root.getByRole("button", { name: /^Account:/ }).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }
}
