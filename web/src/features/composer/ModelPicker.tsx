import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { modelsQuery } from "@/api/queries";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Menu, menuItemClasses } from "@/ui/Menu";
import { describeModel } from "../providers/describe";

interface ModelPickerProps {
  /** Empty means the server's default. */
  picked?: string;
  onPick: (ref: string) => void;
  onClose: () => void;
}

export function ModelPicker({ picked, onPick, onClose }: ModelPickerProps) {
  const { t } = useTranslation();
  const models = useQuery(modelsQuery).data;
  if (!models?.length) return null;
  const current = models.find((model) => (picked ? model.ref === picked : model.default));
  const name = current?.name ?? t("composer.pickModel");

  const trigger = (
    <Button small variant="ghost" className="min-w-0 shrink!" aria-label={t("composer.model", { name })}>
      <span className="truncate">{name}</span>
      {current && !current.tools && <Badge>{t("models.noTools")}</Badge>}
      <ChevronDown className="size-3.5" />
    </Button>
  );
  const backToText = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  return (
    <Menu trigger={trigger} side="top" onCloseAutoFocus={backToText}>
      <DropdownMenu.RadioGroup value={current?.ref} onValueChange={onPick}>
        {models.map((model) => (
          <DropdownMenu.RadioItem
            key={model.ref}
            value={model.ref}
            textValue={model.name}
            className={menuItemClasses}
          >
            <div className="min-w-0 flex-1">
              <p className="truncate">{model.name}</p>
              <p className="truncate text-muted text-xs">
                {model.provider} · {describeModel(model)}
              </p>
            </div>
            <span className="w-4">{model === current && <Check className="text-accent" />}</span>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
    </Menu>
  );
}
