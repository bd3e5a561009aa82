import { type RefObject, useEffect, useRef } from "react";
import { useAbilities } from "../participants/useAbilities";
import { fieldClasses } from "./MessageField";
import { picksIn } from "./picks";
import type { ComposerState } from "./useComposer";

/** Past this, a second copy of the text would make typing slow. */
const MOST_TEXT = 20_000;

interface HighlightsProps {
  composer: ComposerState;
  field: RefObject<HTMLTextAreaElement | null>;
}

/** Marks the picks in a message, by an invisible copy of it that lies behind the field. */
export default function Highlights({ composer, field }: HighlightsProps) {
  const { text } = composer;
  const abilities = useAbilities(composer).data;
  const copy = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = field.current;
    const follow = () => copy.current?.scrollTo({ top: box?.scrollTop });
    follow();
    box?.addEventListener("scroll", follow);
    return () => box?.removeEventListener("scroll", follow);
  });

  const picks = abilities && text.length <= MOST_TEXT ? picksIn(text, abilities) : [];
  if (picks.length === 0) return null;
  return (
    <div
      ref={copy}
      inert
      dir="auto"
      className={`${fieldClasses} wrap-break-word absolute inset-0 overflow-y-auto whitespace-pre-wrap text-transparent`}
    >
      {picks.map(({ start, end }, index) => (
        <span key={start}>
          {text.slice(picks[index - 1]?.end ?? 0, start)}
          <mark className="rounded-small bg-accent-soft text-transparent ring-2 ring-accent-soft">
            {text.slice(start, end)}
          </mark>
        </span>
      ))}
      {`${text.slice(picks.at(-1)?.end)}\n`}
    </div>
  );
}
