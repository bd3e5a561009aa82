import { type KeyboardEvent, type RefObject, useEffect, useId, useImperativeHandle, useState } from "react";
import { useTranslation } from "react-i18next";
import { castWords } from "@/i18n/en/participants";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { menuItemClasses } from "@/ui/Menu";
import { triggerAt } from "./picks";
import type { ComposerState } from "./useComposer";
import { type Suggestion, useSuggestions } from "./useSuggestions";

type Field = RefObject<HTMLTextAreaElement | null>;

interface SuggestionsProps {
  composer: ComposerState;
  field: Field;
  takeKey: RefObject<((event: KeyboardEvent) => void) | undefined>;
  /** Puts text in place of what lies between a position and the caret. */
  replace: (text: string, from: number) => void;
  onModel: () => void;
}

/** The list that # and / open above the composer. The focus stays in the field. */
export default function Suggestions({ composer, field, takeKey, replace, onModel }: SuggestionsProps) {
  const { t } = useTranslation(castWords);
  const id = useId();
  const caret = useCaret(field);
  const trigger = caret === undefined ? undefined : triggerAt(composer.text, caret);
  const word = trigger && `${trigger.start}${trigger.sign}${trigger.query}`;
  // Both hold for one word as it was typed, and end with the next key.
  const [moved, setMoved] = useState({ word, index: 0 });
  const [dismissed, setDismissed] = useState<string>();
  const items = useSuggestions(composer, word === dismissed ? undefined : trigger, onModel);
  const active = moved.word === word ? Math.min(moved.index, items.length - 1) : 0;

  const choose = (item: Suggestion) => {
    if (trigger) replace(item.text, trigger.start);
    item.act?.();
  };
  useImperativeHandle(takeKey, () => (event: KeyboardEvent) => {
    const item = items[active];
    if (!item || isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
    if (step !== undefined) setMoved({ word, index: (active + step) % items.length });
    else if (event.key === "Enter" || event.key === "Tab") choose(item);
    else if (event.key === "Escape") setDismissed(word);
    else return;
    event.preventDefault();
  });

  const activeId = items.length > 0 && `${id}-${active}`;
  useEffect(() => {
    const box = field.current;
    if (!activeId) return;
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
    box?.setAttribute("aria-controls", id);
    box?.setAttribute("aria-activedescendant", activeId);
    return () => {
      box?.removeAttribute("aria-controls");
      box?.removeAttribute("aria-activedescendant");
    };
  }, [field, id, activeId]);

  if (items.length === 0) return null;
  return (
    <div
      id={id}
      role="listbox"
      // Axe wants what scrolls to be reachable. Tab never gets here, since it picks.
      tabIndex={0}
      aria-label={t("picks.label")}
      className="absolute inset-x-0 bottom-full z-10 mb-2 max-h-[min(19rem,38dvh)] overflow-y-auto rounded-card border bg-raised p-1 shadow-float"
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map((item, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the keys
        <div
          key={item.id}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          className={cx(menuItemClasses, index === active && "bg-tint")}
          onMouseMove={() => index !== active && setMoved({ word, index })}
          onClick={() => choose(item)}
        >
          <item.icon className="text-muted" />
          <span className="max-w-[60%] shrink-0 truncate">{item.name}</span>
          <span className="min-w-0 flex-1 truncate text-muted text-xs">{item.description}</span>
          <span className="max-w-28 shrink-0 truncate text-muted text-xs">{item.kind}</span>
        </div>
      ))}
    </div>
  );
}

/** Gives where the caret is, while the field has the focus. */
function useCaret(field: Field): number | undefined {
  const read = () => (document.activeElement === field.current ? field.current?.selectionEnd : undefined);
  const [, setSeen] = useState(read);
  useEffect(() => {
    const look = () => setSeen(read());
    const events = ["selectionchange", "focusin", "focusout"];
    for (const name of events) document.addEventListener(name, look);
    return () => {
      for (const name of events) document.removeEventListener(name, look);
    };
  });
  return read();
}
