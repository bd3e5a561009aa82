import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/ui/Button";
import { Menu, MenuItem, menuItemClasses } from "@/ui/Menu";
import { MenuSeparator } from "@/ui/SubMenu";

interface GroupProps {
  title: string;
  addLabel: string;
  createLabel: string;
  /** What can be added. */
  choices: { id: string; name: string }[];
  onAdd: (id: string) => void;
  onCreate: () => void;
  children: ReactNode;
}

/** One kind of participant in the panel, with the menu that adds another. */
export function Group({ title, addLabel, createLabel, choices, onAdd, onCreate, children }: GroupProps) {
  const trigger = (
    <Button small variant="ghost" icon={Plus}>
      {addLabel}
    </Button>
  );
  return (
    <section aria-label={title} className="space-y-1.5">
      <div className="flex items-center justify-between">
        <h3 className="font-medium text-muted">{title}</h3>
        <Menu align="end" trigger={trigger}>
          <MenuItem icon={Plus} onSelect={onCreate}>
            {createLabel}
          </MenuItem>
          {choices.length > 0 && <MenuSeparator />}
          {choices.map(({ id, name }) => (
            <DropdownMenu.Item key={id} className={menuItemClasses} onSelect={() => onAdd(id)}>
              <span className="truncate">{name}</span>
            </DropdownMenu.Item>
          ))}
        </Menu>
      </div>
      {children}
    </section>
  );
}
