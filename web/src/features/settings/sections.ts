import type { ComponentType } from "react";
import type { User } from "@/api/types";
import { onDemand } from "@/lib/onDemand";

export const groups = ["yours", "agents", "admin"] as const;

function section<Name extends string>(
  group: (typeof groups)[number],
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
) {
  return { group, Content: onDemand<object>(async () => ({ default: (await load())[name] })) };
}

/** A section's key is the end of its address, and its label in the strings under `settings`. */
export const sections = {
  account: section("yours", () => import("../account/AccountSettings"), "AccountSettings"),
  prompts: section("yours", () => import("../prompts/PromptSettings"), "PromptSettings"),
  memory: section("yours", () => import("../memory/MemorySettings"), "MemorySettings"),
  integrations: section("yours", () => import("../integrations/IntegrationSettings"), "IntegrationSettings"),
  data: section("yours", () => import("../transfer/DataSettings"), "DataSettings"),
  toolkits: section("agents", () => import("../toolkits/ToolkitSettings"), "ToolkitSettings"),
  skills: section("agents", () => import("../skills/SkillSettings"), "SkillSettings"),
  secrets: section("agents", () => import("../secrets/SecretSettings"), "SecretSettings"),
  models: section("admin", () => import("../providers/ModelSettings"), "ModelSettings"),
  web: section("admin", () => import("../web/WebSettings"), "WebSettings"),
  people: section("admin", () => import("../people/PeopleSettings"), "PeopleSettings"),
  files: section("admin", () => import("../library/FileSettings"), "FileSettings"),
  hosts: section("admin", () => import("../hosts/HostSettings"), "HostSettings"),
  rules: section("admin", () => import("../rules/RuleSettings"), "RuleSettings"),
};

export type SettingsSection = keyof typeof sections;

export function sectionsFor(user: User): SettingsSection[] {
  const names = Object.keys(sections) as SettingsSection[];
  return names.filter((name) => user.admin || sections[name].group !== "admin");
}
