import { t } from "i18next";

// In order, because most browsers also claim to be the ones after them.
const browsers = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const systems = {
  iOS: /iPhone|iPad/,
  Android: /Android/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};

/** Shortens a User-Agent header to something like "Firefox on Linux". */
export function nameBrowser(userAgent: string): string {
  const find = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, mark]) => mark.test(userAgent))?.[0];
  const [browser, system] = [find(browsers), find(systems)];
  return browser && system
    ? t("account.browserOn", { browser, system })
    : userAgent || t("account.unknownBrowser");
}
