import { useQuery } from "@tanstack/react-query";
import { Settings2, Zap } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { Menu, MenuItem, menuItemClasses } from "@/ui/Menu";
import { promptsQuery } from "./queries";

interface PromptMenuProps {
  onPick: (text: string) => void;
  onCloseAutoFocus: (event: Event) => void;
}

export function PromptMenu({ onPick, onCloseAutoFocus }: PromptMenuProps) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  return (
    <Menu
      side="top"
      trigger={<IconButton icon={Zap} label={t("prompts.insert")} />}
      onCloseAutoFocus={onCloseAutoFocus}
    >
      <Choices onPick={onPick} />
      <DropdownMenu.Separator className="my-1 border-t" />
      <MenuItem icon={Settings2} onSelect={() => navigate("/settings/prompts")}>
        {t("prompts.manage")}
      </MenuItem>
    </Menu>
  );
}

/** A component of its own, so that nothing is fetched until the menu opens. */
function Choices({ onPick }: Pick<PromptMenuProps, "onPick">) {
  const { t } = useTranslation();
  const query = useQuery(promptsQuery);
  if (query.data?.length === 0)
    return <p className="max-w-64 px-2.5 py-1.5 text-muted">{t("prompts.emptyText")}</p>;
  return (
    <Loaded query={query}>
      {(prompts) =>
        prompts.map(({ id, title, text }) => (
          <DropdownMenu.Item key={id} className={menuItemClasses} onSelect={() => onPick(text)}>
            <div className="min-w-0">
              <p className="truncate">{title}</p>
              <p className="truncate text-muted text-xs">{text}</p>
            </div>
          </DropdownMenu.Item>
        ))
      }
    </Loaded>
  );
}
