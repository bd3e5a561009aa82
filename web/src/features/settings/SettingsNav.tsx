import { ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { cx } from "@/lib/cx";
import { controlClasses } from "@/ui/Field";
import { NavLink } from "@/ui/NavLink";
import { groups, type SettingsSection, sections } from "./sections";

/** A list beside the page where there is room, and otherwise a menu above it. */
export function SettingsNav({ names, current }: { names: SettingsSection[]; current: SettingsSection }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const grouped = groups
    .map((group) => ({
      label: t(`settings.groups.${group}`),
      members: names.filter((name) => sections[name].group === group),
    }))
    .filter(({ members }) => members.length > 0);
  return (
    <nav aria-label={t("settings.title")} className="lg:sticky lg:top-0 lg:self-start">
      <div className="relative lg:hidden">
        <select
          aria-label={t("settings.section")}
          className={cx(controlClasses, "h-10 appearance-none pr-9 font-medium")}
          value={current}
          onChange={(event) => navigate(`/settings/${event.target.value}`)}
        >
          {grouped.map(({ label, members }) => (
            <optgroup key={label} label={label}>
              {members.map((name) => (
                <option key={name} value={name}>
                  {t(`settings.${name}`)}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <ChevronDown className="pointer-events-none absolute top-3 right-3 text-muted" />
      </div>
      <div className="-ml-2.5 space-y-5 max-lg:hidden">
        {grouped.map(({ label, members }) => (
          <div key={label} className="space-y-px">
            <p className="px-2.5 py-1 font-medium text-muted text-xs">{label}</p>
            {members.map((name) => (
              <NavLink key={name} to={`/settings/${name}`} className="aria-[current=page]:font-medium">
                {t(`settings.${name}`)}
              </NavLink>
            ))}
          </div>
        ))}
      </div>
    </nav>
  );
}
