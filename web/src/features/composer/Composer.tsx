import { ArrowUp, Plus, SlidersHorizontal, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, use, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "@/api/error";
import { isTouchScreen } from "@/lib/keys";
import { onDemand } from "@/lib/onDemand";
import { IconButton } from "@/ui/Button";
import { Menu } from "@/ui/Menu";
import { Note } from "@/ui/Note";
import { Starters } from "../agents/Starters";
import { useFileDrop } from "../attachments/useFileDrop";
import { PromptMenu } from "../prompts/PromptMenu";
import { MessageField, messageBoxClasses } from "./MessageField";
import { ModelPicker } from "./ModelPicker";
import { ModePicker } from "./ModePicker";
import { TrialContext } from "./trial";
import type { ComposerState } from "./useComposer";

const SettingsDialog = onDemand(() => import("./SettingsDialog"));
const AddMenu = onDemand(() => import("./AddMenu"));
const Highlights = onDemand(() => import("./Highlights"));
const Suggestions = onDemand(() => import("./Suggestions"));
const Tray = onDemand(() => import("../attachments/Tray"));
const Chips = onDemand(() => import("../participants/Chips"));
const ConnectBanner = onDemand(() => import("../participants/ConnectBanner"));

/** A longer paste becomes a file, which neither the field nor the chat has to lay out. */
const LONG_PASTE = 20_000;

interface ComposerProps {
  composer: ComposerState;
  /** Given while a run holds the conversation. */
  onStop?: () => void;
  /** On an agent's page, its suggested prompts go under the box. */
  opening?: boolean;
  /** What goes beside Send. */
  children?: ReactNode;
}

export function Composer({ composer, onStop, opening, children }: ComposerProps) {
  const { t } = useTranslation();
  const { text, error, choice, agent, participants } = composer;
  const [tuning, setTuning] = useState(false);
  const [modelChip, setModelChip] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  // While there are suggestions, they have the first say on each key.
  const takeKey = useRef<(event: KeyboardEvent) => void>(undefined);
  const inEditor = use(TrialContext) !== undefined;
  const { files, uploads } = composer;
  const hasText = text.trim() !== "" || files.length > 0;
  const chooser = useRef<HTMLInputElement>(null);
  const dragging = useFileDrop(inEditor ? undefined : uploads.add);
  const onPaste = (event: ClipboardEvent) => {
    // Cells from a spreadsheet come as text and as a picture of it.
    const pasted = event.clipboardData.getData("text/plain");
    const takesText = !agent?.attachments?.length || agent.attachments.includes("text");
    if (pasted.length > LONG_PASTE && takesText) uploads.add([new File([pasted], t("composer.pasted"))]);
    else if (event.clipboardData.files[0] && !(pasted && event.clipboardData.types.includes("text/html")))
      uploads.add(event.clipboardData.files);
    else return;
    event.preventDefault();
  };
  const equipped = agent && !agent.scripted;
  const connects = participants.toolkits || agent?.capabilities?.some(({ kind }) => kind === "toolkit");

  // On a touch screen the keyboard would cover what the user came to read.
  const focus = () => isTouchScreen() || field.current?.focus();
  const backToText = (event: Event) => {
    event.preventDefault();
    if (document.activeElement === document.body) focus();
  };
  const insert = (added: string, from = field.current?.selectionStart ?? 0) => {
    const box = field.current;
    box?.setRangeText(added, from, box.selectionEnd, "end");
    composer.update({ text: box?.value ?? added });
  };
  const insertWord = (word: string) =>
    insert(/\S/.test(text[(field.current?.selectionStart ?? 0) - 1] ?? "") ? ` ${word}` : word);
  const press = (action: () => void) => () => {
    action();
    focus();
  };
  const starters = agent && composer.introducing && (
    <Starters agent={agent} onPick={(starter) => press(() => insert(starter, 0))()} />
  );

  return (
    <div className="space-y-2">
      {connects && <ConnectBanner composer={composer} />}
      {!opening && starters}
      {error && (
        <Note tone="failed" role="alert">
          {t("composer.notSent", { cause: describeError(error) })}
        </Note>
      )}
      <div className={`relative ${messageBoxClasses}`}>
        {/(^|\s)[#/@]/.test(text) && (
          <Suggestions
            composer={composer}
            field={field}
            takeKey={takeKey}
            replace={insert}
            onModel={() => setModelChip(true)}
          />
        )}
        {(participants.agents || participants.toolkits || modelChip) && (
          <Chips composer={composer} onDropModel={modelChip ? () => setModelChip(false) : undefined} />
        )}
        {files.length + uploads.list.length > 0 && <Tray composer={composer} />}
        {dragging && (
          <p className="pointer-events-none absolute inset-0 z-10 grid place-items-center rounded-bubble border border-accent border-dashed bg-accent-soft text-accent">
            {t("composer.drop")}
          </p>
        )}
        <input
          ref={chooser}
          type="file"
          hidden
          multiple
          onChange={({ target }) => {
            uploads.add(target.files ?? []);
            target.value = "";
          }}
        />
        <div className="relative">
          {/(^|\s)\/\S/.test(text) && <Highlights composer={composer} field={field} />}
          <MessageField
            ref={field}
            takeFocus={!isTouchScreen() && !inEditor}
            aria-label={t(inEditor ? "composer.testLabel" : "composer.label")}
            placeholder={agent ? t("composer.placeholder", { name: agent.name }) : t("composer.label")}
            value={text}
            onChange={(event) => composer.update({ text: event.target.value })}
            onKeyDown={(event) => takeKey.current?.(event)}
            onPaste={onPaste}
            onSend={() => composer.send()}
          />
        </div>
        <div className="@container flex items-center p-2">
          {equipped && (
            <Menu
              side="top"
              trigger={<IconButton icon={Plus} label={t("composer.add")} />}
              onCloseAutoFocus={backToText}
            >
              <AddMenu composer={composer} insert={insertWord} onAttach={() => chooser.current?.click()} />
            </Menu>
          )}
          <PromptMenu onPick={insert} onCloseAutoFocus={backToText} />
          {equipped && (
            <>
              <ModelPicker
                models={composer.models}
                current={choice}
                onPick={(model) => composer.update({ model })}
                onCloseAutoFocus={backToText}
              />
              <ModePicker composer={composer} onCloseAutoFocus={backToText} />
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
                disabled={!hasText || uploads.busy || composer.sending}
                onClick={press(composer.send)}
              />
            )}
          </div>
        </div>
      </div>
      {opening && <div className="pt-1">{starters}</div>}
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
