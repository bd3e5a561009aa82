import { useTranslation } from "react-i18next";
import { Redirect } from "wouter";
import { onDemand } from "@/lib/onDemand";
import { useUser } from "../auth/session";
import { Page } from "../shell/Page";
import { SettingsNav } from "./SettingsNav";
import { sections, sectionsFor } from "./sections";

const CallbackPage = onDemand(() => import("../integrations/CallbackPage"));

export default function SettingsPage({ section }: { section?: string }) {
  const { t } = useTranslation();
  const names = sectionsFor(useUser());
  const current = names.find((name) => name === section);
  if (section === "connected") return <CallbackPage />;
  if (!current) return <Redirect to="/settings/account" replace />;

  const { Content } = sections[current];
  return (
    <Page title={t("settings.title")} quiet>
      <div className="relative min-h-0 flex-1 scroller">
        <div className="mx-auto grid w-full max-w-4xl grid-cols-1 gap-x-10 gap-y-6 px-4 pt-1 pb-16 md:px-6 md:pt-6 lg:grid-cols-[10.5rem_minmax(0,1fr)]">
          <p aria-hidden className="col-span-full font-semibold text-2xl/9 tracking-tight">
            {t("settings.title")}
          </p>
          <SettingsNav names={names} current={current} />
          <div className="space-y-10">
            <Content />
          </div>
        </div>
      </div>
    </Page>
  );
}
