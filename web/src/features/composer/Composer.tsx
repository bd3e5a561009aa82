import { ArrowUp, SlidersHorizontal, Square } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "@/api/error";
import type { Agent } from "@/api/types";
import { isTouchScreen } from "@/lib/keys";
import { onDemand } from "@/lib/onDemand";
import { IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { PromptMenu } from "../prompts/PromptMenu";
import { MessageField, messageBoxClasses } from "./MessageField";
import { ModelPicker } from "./ModelPicker";
import type { ComposerState } from "./useComposer";

const SettingsDialog = onDemand(() => import("./SettingsDialog"));

interface ComposerProps {
  composer: ComposerState;
  agent?: Agent;
  /** Given while a run holds the conversation. */
  onStop?: () => void;
  /** What goes beside Send. */
  children?: ReactNode;
}

export function Composer({ composer, agent, onStop, children }: ComposerProps) {
  const { t } = useTranslation();
  const { text, error, choice } = composer;
  const [tuning, setTuning] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const hasText = text.trim() !== "";

  // On a touch screen the keyboard would cover what the user came to read.
  const focus = () => isTouchScreen() || field.current?.focus();
  const backToText = (event: Event) => {
    event.preventDefault();
    focus();
  };
  const insert = (prompt: string) => {
    const box = field.current;
    box?.setRangeText(prompt, box.selectionStart, box.selectionEnd, "end");
    composer.update({ text: box?.value ?? prompt });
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
      <div className={messageBoxClasses}>
        <MessageField
          ref={field}
          takeFocus={!isTouchScreen()}
          aria-label={t("composer.label")}
          placeholder={agent ? t("composer.placeholder", { name: agent.name }) : t("composer.label")}
          value={text}
          onChange={(event) => composer.update({ text: event.target.value })}
          onSend={() => composer.send()}
        />
        <div className="flex items-center p-2">
          <PromptMenu onPick={insert} onCloseAutoFocus={backToText} />
          {agent && !agent.scripted && (
            <>
              <ModelPicker
                current={choice}
                onPick={(model) => composer.update({ model })}
                onCloseAutoFocus={backToText}
              />
              {choice && (
                <IconButton
                  icon={SlidersHorizontal}
                  label={t("tuning.title")}
                  onClick={() => setTuning(true)}
                />
              )}
            </>
          )}
          <div className="ml-auto flex items-center gap-2">
            {children}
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
      {tuning && agent && choice && (
        <SettingsDialog
          agent={agent}
          model={choice}
          settings={composer.settings}
          save={composer.saveSettings}
          onClose={() => setTuning(false)}
        />
      )}
    </div>
  );
}
