import { Plus, SlidersHorizontal } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Model } from "@/api/types";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { toggled } from "@/lib/useFields";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { controlClasses, FieldGroup } from "@/ui/Field";
import { describeModel } from "./describe";
import { ModelFacts } from "./ModelFacts";
import { type Selection, withTyped } from "./selection";

// A provider may list hundreds. The rest are found by typing.
const MAX_ROWS = 100;

interface ModelListProps {
  selection: Selection;
  onChange: (selection: Selection) => void;
}

/** Picks the models to offer. Its one input both filters the list and adds an id that is not on it. */
export function ModelList({ selection, onChange }: ModelListProps) {
  const { t } = useTranslation();
  const [filter, setFilter] = useState("");
  const [editing, setEditing] = useState<string>();
  const { models, chosen } = selection;
  const typed = filter.trim();
  const matches = models.filter(({ id, name }) =>
    `${id} ${name ?? ""}`.toLowerCase().includes(typed.toLowerCase()),
  );

  const add = () => {
    onChange(withTyped(selection, typed));
    setFilter("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    if (typed && matches.length === 0) add();
  };
  const replace = (model: Model) =>
    onChange({ ...selection, models: models.map((old) => (old.id === model.id ? model : old)) });

  return (
    <FieldGroup
      label={t("settings.models")}
      help={
        models.length > 0
          ? t("models.chosen", { chosen: chosen.length, total: models.length })
          : t("models.noneListed")
      }
    >
      <div className="flex gap-2">
        <input
          aria-label={t("models.filter")}
          placeholder={t("models.filter")}
          className={cx(controlClasses, "h-9")}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {typed && !models.some(({ id }) => id === typed) && (
          <Button icon={Plus} onClick={add}>
            {t("models.addTyped")}
          </Button>
        )}
      </div>
      <ul
        className={cx(
          "divide-y overflow-y-auto rounded-control border empty:hidden",
          editing ? "max-h-112" : "max-h-64",
        )}
      >
        {matches.slice(0, MAX_ROWS).map((model) => (
          <li key={model.id} className="px-3 py-1.5">
            <div className="flex items-center justify-between gap-2">
              <Checkbox
                label={model.name || model.id}
                help={describeModel(model)}
                checked={chosen.includes(model.id)}
                onChange={(on) => onChange({ ...selection, chosen: toggled(chosen, model.id, on) })}
              />
              <IconButton
                icon={SlidersHorizontal}
                label={t("common.editNamed", { name: model.name || model.id })}
                aria-expanded={editing === model.id}
                onClick={() => setEditing(editing === model.id ? undefined : model.id)}
              />
            </div>
            {editing === model.id && <ModelFacts model={model} onChange={replace} />}
          </li>
        ))}
        {matches.length > MAX_ROWS && (
          <li className="px-3 py-2 text-muted">{t("models.more", { count: matches.length - MAX_ROWS })}</li>
        )}
      </ul>
    </FieldGroup>
  );
}
