import type { Locator, Page } from "@playwright/test";

/** Fills fields by their labels, and presses a button. */
export async function submit(scope: Page | Locator, fields: Record<string, string>, button: string) {
  for (const [label, value] of Object.entries(fields))
    await scope.getByLabel(label, { exact: true }).fill(value);
  await press(scope, button);
}

export async function press(scope: Page | Locator, button: string) {
  await scope.getByRole("button", { name: button, exact: true }).click();
}

export async function signIn(page: Page, { email, password }: { email: string; password: string }) {
  await submit(page, { Email: email, Password: password }, "Sign in");
}
