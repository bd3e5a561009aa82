import { Popover as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "@/lib/cx";

type PopoverProps = ComponentProps<typeof Radix.Content> &
  Pick<ComponentProps<typeof Radix.Root>, "open" | "onOpenChange"> & { trigger: ReactNode; label: string };

/** A small panel beside its button, for what is more than a menu and less than a dialog. */
export function Popover({ trigger, label, open, onOpenChange, className, ...props }: PopoverProps) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
          className={cx("z-10 rounded-card border bg-raised shadow-float outline-none", className)}
          {...props}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
