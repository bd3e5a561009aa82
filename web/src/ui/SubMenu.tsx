import { ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { menuClasses, menuItemClasses } from "./Menu";

export function SubMenu({
  icon: Icon,
  label,
  children,
}: {
  icon: LucideIcon;
  label: string;
  children: ReactNode;
}) {
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className={menuItemClasses}>
        <Icon className="text-muted" />
        {label}
        <ChevronRight className="ml-auto text-muted" />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent
          // A phone has no room beside the menu, so there it opens over it.
          sideOffset={matchMedia("(width < 48rem)").matches ? -150 : 2}
          collisionPadding={8}
          className={menuClasses}
        >
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="mx-1 my-1 border-t" />;
}
