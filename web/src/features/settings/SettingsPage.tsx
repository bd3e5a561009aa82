import type { ComponentType } from "react";
import { useTranslation } from "react-i18next";
import { Link, Redirect } from "wouter";
import { AccountSettings } from "../account/AccountSettings";
import { useUser } from "../auth/session";
import { PeopleSettings } from "../people/PeopleSettings";
import { PromptSettings } from "../prompts/PromptSettings";
import { ModelSettings } from "../providers/ModelSettings";
import { DocumentPage } from "../shell/Page";
import { ToolkitSettings } from "../toolkits/ToolkitSettings";
import { DataSettings } from "../transfer/DataSettings";
import { type SettingsSection, sectionsFor } from "./sections";

const pages: Record<SettingsSection, ComponentType> = {
  account: AccountSettings,
  prompts: PromptSettings,
  models: ModelSettings,
  toolkits: ToolkitSettings,
  people: PeopleSettings,
  data: DataSettings,
};

export default function SettingsPage({ section }: { section?: string }) {
  const { t } = useTranslation();
  const sections = sectionsFor(useUser());
  const current = sections.find((name) => name === section);
  if (!current) return <Redirect to="/settings/account" replace />;

  const Content = pages[current];
  return (
    <DocumentPage title={t("settings.title")}>
      <nav
        aria-label={t("settings.title")}
        className="flex flex-wrap gap-x-3 border-b max-sm:justify-between max-sm:text-xs sm:gap-x-6"
      >
        {sections.map((name) => (
          <Link
            key={name}
            to={`/settings/${name}`}
            aria-current={name === current ? "page" : undefined}
            className="-mb-px border-transparent border-b-2 py-2.5 font-medium text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
          >
            {t(`settings.${name}`)}
          </Link>
        ))}
      </nav>
      <div className="space-y-10 pt-1">
        <Content />
      </div>
    </DocumentPage>
  );
}
