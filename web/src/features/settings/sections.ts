import type { User } from "@/api/types";

export type SettingsSection = "account" | "prompts" | "models" | "toolkits" | "people";

export function sectionsFor(user: User): SettingsSection[] {
  return user.admin
    ? ["account", "prompts", "models", "toolkits", "people"]
    : ["account", "prompts", "toolkits"];
}
