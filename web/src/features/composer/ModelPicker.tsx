import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import type { ModelChoice } from "@/api/types";
import { formatCount } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Menu, menuItemClasses } from "@/ui/Menu";
import { ModelBadges } from "./ModelBadges";

interface ModelPickerProps {
  models?: ModelChoice[];
  current?: ModelChoice;
  onPick: (ref: string) => void;
  onCloseAutoFocus: (event: Event) => void;
}

export function ModelPicker({ models, current, onPick, onCloseAutoFocus }: ModelPickerProps) {
  const { t } = useTranslation();
  if (!models?.length) return null;
  const name = current?.name ?? t("composer.pickModel");

  const trigger = (
    <Button small variant="ghost" className="min-w-0 shrink!" aria-label={t("composer.model", { name })}>
      <span className="truncate">{name}</span>
      {current && !current.tools && <Badge>{t("models.noTools")}</Badge>}
      <ChevronDown className="size-3.5" />
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top" onCloseAutoFocus={onCloseAutoFocus}>
      <DropdownMenu.RadioGroup value={current?.ref} onValueChange={onPick}>
        {models.map((model) => (
          <DropdownMenu.RadioItem
            key={model.ref}
            value={model.ref}
            textValue={model.name}
            className={menuItemClasses}
          >
            <ModelSummary model={model} />
            <span className="w-4">{model === current && <Check className="text-accent" />}</span>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
    </Menu>
  );
}

/** A model, as a menu lists it. */
export function ModelSummary({ model }: { model: ModelChoice }) {
  const { t } = useTranslation();
  return (
    <div className="min-w-0 flex-1">
      <p className="flex items-center gap-1.5">
        <span className="mr-0.5 truncate">{model.name}</span>
        <ModelBadges model={model} />
      </p>
      <p className="truncate text-muted text-xs">
        {model.provider} · {t("models.context", { size: formatCount(model.contextWindow) })}
      </p>
    </div>
  );
}
