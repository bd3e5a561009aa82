import { Braces, Download, FileText } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { menuItemClasses } from "@/ui/Menu";
import { SubMenu } from "@/ui/SubMenu";
import { exportAddress } from "../transfer/address";

const formats = [
  { format: "markdown", icon: FileText },
  { format: "json", icon: Braces },
] as const;

export function ExportMenu(what: { conversationId?: string; folderId?: string }) {
  const { t } = useTranslation();
  return (
    <SubMenu icon={Download} label={t("chats.export")}>
      {formats.map(({ format, icon: Icon }) => (
        <DropdownMenu.Item key={format} asChild className={menuItemClasses}>
          <a download href={exportAddress({ format, ...what })}>
            <Icon className="text-muted" />
            {t(`chats.${format}`)}
          </a>
        </DropdownMenu.Item>
      ))}
    </SubMenu>
  );
}
