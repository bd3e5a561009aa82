import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import { agents } from "./en/agents";
import { chat } from "./en/chat";
import { conversation } from "./en/conversation";
import { general } from "./en/general";
import { reading } from "./en/reading";
import { settings } from "./en/settings";
import { sidebar } from "./en/sidebar";
import { toolkits } from "./en/toolkits";
import { transfer } from "./en/transfer";
import type { Namespaces } from "./namespace";

// What the shell carries. The rest loads with its screens: see namespace.ts.
const en = {
  ...general,
  ...chat,
  ...conversation,
  ...reading,
  ...settings,
  ...transfer,
  ...sidebar,
  ...agents,
  ...toolkits,
};

declare module "i18next" {
  interface CustomTypeOptions {
    // A key that is missing is a type error.
    resources: { translation: typeof en } & Namespaces;
    defaultNS: "translation";
    fallbackNS: "translation";
  }
}

i18next.use(initReactI18next).init({
  // English is the only language so far; a regional one keeps its own dates and numbers.
  lng: globalThis.navigator?.languages.find((language) => /^en(-[A-Z]{2})?$/.test(language)) ?? "en",
  fallbackLng: "en",
  fallbackNS: "translation",
  resources: { en: { translation: en } },
  // React escapes what it renders.
  interpolation: { escapeValue: false },
  initAsync: false,
});
