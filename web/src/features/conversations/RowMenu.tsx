import { Ellipsis } from "lucide-react";
import type { ComponentProps, MouseEvent, Ref } from "react";
import { IconButton } from "@/ui/Button";
import { Menu } from "@/ui/Menu";

/** Leaves room at the end of a row while its menu's button shows. */
export const menuRoomClasses =
  "pointer-coarse:pr-9 group-focus-within:pr-9 group-hover:bg-tint group-hover:pr-9 group-has-[[aria-haspopup][aria-expanded=true]]:pr-9";

type RowMenuProps = Omit<ComponentProps<typeof Menu>, "trigger" | "ref"> & {
  label: string;
  button?: Ref<HTMLButtonElement>;
};

/** The "⋯" at the end of a row of the sidebar. */
export function RowMenu({ label, button, ...props }: RowMenuProps) {
  const trigger = (
    <IconButton
      ref={button}
      icon={Ellipsis}
      label={label}
      className="on-demand absolute top-px pointer-coarse:top-1 right-0.5 -outline-offset-2"
    />
  );
  return <Menu trigger={trigger} {...props} />;
}

/** Has a right click on a row open its menu. */
export function openOnRightClick(event: MouseEvent<HTMLElement>) {
  // React also brings events here from the menu, and from the field that renames.
  if (!(event.target instanceof Element) || !event.target.closest("a, button")) return;
  event.preventDefault();
  const button = event.currentTarget.querySelector("[aria-haspopup=menu][aria-expanded=false]");
  button?.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
}
