import { type KeyboardEvent, type RefObject, useState } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { controlClasses } from "@/ui/Field";

interface TitleInputProps {
  title: string;
  /** Gets the new title, or "" if the user backed out. */
  onDone: (title: string) => void;
  returnTo: RefObject<HTMLElement | null>;
}

function takeFocus(input: HTMLInputElement | null) {
  input?.focus();
  input?.select();
}

/** Edits a title in place. Enter or leaving the field keeps it; Escape does not. */
export function TitleInput({ title, onDone, returnTo }: TitleInputProps) {
  const { t } = useTranslation();
  const [initial] = useState(title);

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") event.currentTarget.value = "";
    returnTo.current?.focus();
  };

  return (
    <input
      ref={takeFocus}
      aria-label={t("chats.titleField")}
      defaultValue={initial}
      className={cx(controlClasses, "absolute inset-0")}
      onKeyDown={onKeyDown}
      onBlur={({ target: { value } }) => onDone(value === initial ? "" : value.trim())}
    />
  );
}
