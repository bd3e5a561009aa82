import { Check, Eye, FastForward, Hand, ListChecks, ShieldCheck } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import type { ChatSettings } from "@/api/types";
import { cx } from "@/lib/cx";
import { Button } from "@/ui/Button";
import { Menu, menuItemClasses } from "@/ui/Menu";
import { MenuSeparator } from "@/ui/SubMenu";
import { toastError } from "@/ui/Toasts";
import type { ComposerState } from "./useComposer";

const permissions = { read_only: Eye, ask: ShieldCheck, always_ask: Hand, automatic: FastForward };
const modes = ["execute", "plan"] as const;

type Permission = keyof typeof permissions;

interface ModePickerProps {
  composer: ComposerState;
  onCloseAutoFocus: (event: Event) => void;
}

/** Picks what may run unasked in this chat, and whether the agent plans first. */
export function ModePicker({
  composer: { settings, saveSettings, agent },
  onCloseAutoFocus,
}: ModePickerProps) {
  const { t } = useTranslation();
  const { permission = "ask", mode = agent?.planFirst ? "plan" : "execute" } = settings;
  const save = (change: ChatSettings) => saveSettings({ ...settings, ...change }).catch(toastError);
  const Icon = mode === "plan" ? ListChecks : permissions[permission];
  const name = [...(mode === "plan" ? [t("modes.plan")] : []), t(`modes.${permission}`)].join(" · ");

  const choices = (names: readonly (Permission | (typeof modes)[number])[]) =>
    names.map((each) => (
      <DropdownMenu.RadioItem key={each} value={each} className={menuItemClasses}>
        <div className="min-w-0 flex-1">
          <p>{t(`modes.${each}`)}</p>
          <p className="text-muted text-xs">{t(`modes.help.${each}`)}</p>
        </div>
        <span className="w-4">
          {(each === mode || each === permission) && <Check className="text-accent" />}
        </span>
      </DropdownMenu.RadioItem>
    ));
  const trigger = (
    <Button
      small
      variant="ghost"
      icon={Icon}
      aria-label={t("modes.label", { name })}
      className={cx(
        "@max-lg:px-2",
        permission === "automatic" ? "text-waiting!" : mode === "plan" && "text-accent!",
      )}
    >
      <span className="@max-lg:hidden">{name}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top" onCloseAutoFocus={onCloseAutoFocus}>
      <DropdownMenu.RadioGroup
        value={mode}
        onValueChange={(value) => save({ mode: modes.find((each) => each === value) })}
      >
        <DropdownMenu.Label className="px-2.5 py-1 text-muted text-xs">{t("modes.work")}</DropdownMenu.Label>
        {choices(modes)}
      </DropdownMenu.RadioGroup>
      <MenuSeparator />
      <DropdownMenu.RadioGroup
        value={permission}
        onValueChange={(value) => save({ permission: value as Permission })}
      >
        <DropdownMenu.Label className="px-2.5 py-1 text-muted text-xs">
          {t("modes.permissions")}
        </DropdownMenu.Label>
        {choices(Object.keys(permissions) as Permission[])}
      </DropdownMenu.RadioGroup>
      <p className="mt-1 border-t px-2.5 pt-2 pb-1 text-muted text-xs">{t("modes.when")}</p>
    </Menu>
  );
}
