import { useQuery } from "@tanstack/react-query";
import { Bot, Cpu, type LucideIcon, Plug, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { agentsQuery } from "@/api/queries";
import { castWords } from "@/i18n/en/participants";
import { cx } from "@/lib/cx";
import type { ComposerState } from "../composer/useComposer";
import { castOf } from "./cast";
import { useAbilities } from "./useAbilities";

interface ChipsProps {
  composer: ComposerState;
  /** Given if a model was picked with #. */
  onDropModel?: () => void;
}

/** Shows what was added to a chat. Pressing an agent has it answer next. */
export default function Chips({ composer, onDropModel }: ChipsProps) {
  const { t } = useTranslation(castWords);
  const cast = castOf(composer);
  const known = useQuery(agentsQuery).data;
  const toolkits = useAbilities(composer).data?.toolkits;
  const agents = (cast.agents.length > 1 ? cast.agents : [])
    .map((id) => ({ id, name: known?.find((agent) => agent.id === id)?.name ?? id }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const dropModel = () => {
    composer.update({ model: "" });
    onDropModel?.();
  };
  return (
    <ul aria-label={t("panel.title")} className="flex max-h-24 flex-wrap gap-1.5 overflow-y-auto px-3 pt-3">
      {agents.map(({ id, name }) => (
        <Chip
          key={id}
          icon={Bot}
          name={name}
          active={id === composer.agentId}
          onPress={() => cast.switchTo(id)}
          onRemove={() => cast.removeAgent(id)}
        />
      ))}
      {composer.participants.toolkits?.map((id) => (
        <Chip
          key={id}
          icon={Plug}
          name={toolkits?.find((kit) => kit.id === id)?.name ?? id}
          onRemove={() => cast.setToolkit(id, false)}
        />
      ))}
      {onDropModel && composer.choice && <Chip icon={Cpu} name={composer.choice.name} onRemove={dropModel} />}
    </ul>
  );
}

interface ChipProps {
  icon: LucideIcon;
  name: string;
  active?: boolean;
  onPress?: () => void;
  onRemove: () => void;
}

function Chip({ icon: Icon, name, active, onPress, onRemove }: ChipProps) {
  const { t } = useTranslation(castWords);
  const classes = "flex h-full min-w-0 items-center gap-1.5 rounded-full pl-2.5";
  const label = (
    <>
      <Icon className="size-3.5" />
      <span className="truncate">{name}</span>
    </>
  );
  return (
    <li
      className={cx(
        "flex h-7 max-w-56 items-center rounded-full text-xs",
        active ? "bg-accent-soft font-medium text-accent" : "bg-tint text-muted",
      )}
    >
      {onPress ? (
        <button type="button" aria-pressed={active} className={classes} onClick={onPress}>
          {label}
        </button>
      ) : (
        <span className={classes}>{label}</span>
      )}
      <button
        type="button"
        aria-label={t("panel.remove", { name })}
        className="grid size-7 shrink-0 place-items-center rounded-full hover:text-ink"
        onClick={onRemove}
      >
        <X className="size-3" />
      </button>
    </li>
  );
}
