import { useQuery } from "@tanstack/react-query";
import { Bot, Check, FolderPlus, ListFilter, MessageSquareDashed, Rows3, Trash2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { agentsQuery } from "@/api/queries";
import { IconButton } from "@/ui/Button";
import { Menu, MenuItem, menuItemClasses } from "@/ui/Menu";
import { MenuSeparator, SubMenu } from "@/ui/SubMenu";
import { newChatPath } from "../agents/paths";
import type { Look } from "./ConversationItem";
import { openDialog } from "./dialogs";

interface ListOptionsProps {
  agentId: string;
  onAgent: (id: string) => void;
  look: Look;
  onDetailed: (detailed: boolean) => void;
}

const tick = (
  <DropdownMenu.ItemIndicator className="ml-auto">
    <Check />
  </DropdownMenu.ItemIndicator>
);

export function ListOptions({ agentId, onAgent, look, onDetailed }: ListOptionsProps) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const agents = useQuery(agentsQuery).data ?? [];
  const go = (path: string) => () => {
    navigate(path);
    look.onLeave?.();
  };
  return (
    <Menu trigger={<IconButton icon={ListFilter} label={t("chats.options")} />}>
      <SubMenu icon={Bot} label={t("chats.filter")}>
        <DropdownMenu.RadioGroup value={agentId} onValueChange={onAgent}>
          {[{ id: "", name: t("chats.allAgents") }, ...agents].map(({ id, name }) => (
            <DropdownMenu.RadioItem key={id} value={id} className={menuItemClasses}>
              <span className="truncate">{name}</span>
              {tick}
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </SubMenu>
      <DropdownMenu.CheckboxItem
        checked={look.detailed}
        onCheckedChange={onDetailed}
        className={menuItemClasses}
      >
        <Rows3 className="text-muted" />
        {t("chats.detailed")}
        {tick}
      </DropdownMenu.CheckboxItem>
      <MenuSeparator />
      <MenuItem icon={FolderPlus} onSelect={() => openDialog({ kind: "newFolder" })}>
        {t("folders.new")}
      </MenuItem>
      <MenuItem icon={MessageSquareDashed} onSelect={go(`${newChatPath}?temporary=1`)}>
        {t("chats.temporary")}
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={go("/trash")}>
        {t("trash.title")}
      </MenuItem>
    </Menu>
  );
}
