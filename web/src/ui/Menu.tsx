import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

export const menuItemClasses =
  "flex cursor-pointer select-none items-center gap-2.5 rounded-control px-2.5 py-1.5 outline-none data-disabled:cursor-default data-highlighted:bg-tint data-disabled:opacity-45 pointer-coarse:py-2.5";

export const menuClasses =
  "z-30 max-h-[min(28rem,var(--radix-popper-available-height))] min-w-44 max-w-[min(24rem,92vw)] overflow-y-auto rounded-card border bg-raised p-1 shadow-float outline-none";

type MenuProps = ComponentProps<typeof DropdownMenu.Content> & { trigger: ReactNode };

export function Menu({ trigger, ...props }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={menuClasses}
          {...props}
        />
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({
  icon: Icon,
  disabled,
  onSelect,
  children,
}: {
  icon: LucideIcon;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}) {
  return (
    <DropdownMenu.Item className={menuItemClasses} disabled={disabled} onSelect={onSelect}>
      <Icon className="text-muted" />
      {children}
    </DropdownMenu.Item>
  );
}
