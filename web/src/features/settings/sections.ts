import type { User } from "@/api/types";

export type SettingsSection = "account" | "models" | "toolkits" | "people";

export function sectionsFor(user: User): SettingsSection[] {
  return user.admin ? ["account", "models", "toolkits", "people"] : ["account", "toolkits"];
}
