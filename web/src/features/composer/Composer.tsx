import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, useEffect, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "@/api/error";
import type { Agent } from "@/api/types";
import { isComposing, isTouchScreen } from "@/lib/keys";
import { IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { ModelPicker } from "./ModelPicker";
import type { ComposerState } from "./useComposer";

interface ComposerProps {
  composer: ComposerState;
  agent?: Agent;
  /** Given while a run holds the conversation. */
  onStop?: () => void;
}

export function Composer({ composer, agent, onStop }: ComposerProps) {
  const { t } = useTranslation();
  const { text, error } = composer;
  const field = useRef<HTMLTextAreaElement>(null);
  const hasText = text.trim() !== "";

  // On a touch screen the keyboard would cover what the user came to read.
  const focus = () => isTouchScreen() || field.current?.focus();
  useEffect(() => {
    const end = field.current?.value.length ?? 0;
    field.current?.setSelectionRange(end, end);
    if (!isTouchScreen()) field.current?.focus();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the text decides the height
  useLayoutEffect(() => {
    if (!field.current || CSS.supports("field-sizing", "content")) return;
    field.current.style.height = "auto";
    field.current.style.height = `${field.current.scrollHeight}px`;
  }, [text]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    // An on-screen keyboard has no Shift+Enter, so there Enter makes a new line.
    if (isTouchScreen() && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    composer.send();
  };
  const press = (action: () => void) => () => {
    action();
    focus();
  };

  return (
    <div className="space-y-2">
      {error && (
        <Note tone="failed" role="alert">
          {t("composer.notSent", { cause: describeError(error) })}
        </Note>
      )}
      <div className="rounded-bubble border border-edge bg-raised shadow-soft has-[textarea:focus]:border-accent/70">
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label={t("composer.label")}
          placeholder={agent ? t("composer.placeholder", { name: agent.name }) : t("composer.label")}
          className="field-sizing-content block max-h-[35dvh] w-full resize-none px-4 pt-3.5 pb-1.5 text-base outline-none sm:text-body"
          value={text}
          onChange={(event) => composer.update({ text: event.target.value })}
          onKeyDown={onKeyDown}
        />
        <div className="flex items-center gap-2 p-2">
          {agent && !agent.scripted && (
            <ModelPicker
              picked={composer.model || agent.model}
              onPick={(model) => composer.update({ model })}
              onClose={focus}
            />
          )}
          <div className="ml-auto flex gap-2">
            {onStop && (
              <IconButton
                round
                variant="secondary"
                icon={Square}
                label={t("composer.stop")}
                className="*:size-3.5 *:fill-current"
                onClick={press(onStop)}
              />
            )}
            {(hasText || !onStop) && (
              <IconButton
                round
                variant="primary"
                icon={ArrowUp}
                label={t("composer.send")}
                className="*:size-4.5 *:stroke-2"
                disabled={!hasText || composer.sending}
                onClick={press(composer.send)}
              />
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
