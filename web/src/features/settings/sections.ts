import type { User } from "@/api/types";

export type SettingsSection = "account" | "prompts" | "models" | "toolkits" | "data" | "people";

export function sectionsFor(user: User): SettingsSection[] {
  return user.admin
    ? ["account", "prompts", "models", "toolkits", "people", "data"]
    : ["account", "prompts", "toolkits", "data"];
}
