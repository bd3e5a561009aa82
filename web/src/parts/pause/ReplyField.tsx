import type { ComponentProps, KeyboardEvent } from "react";
import { cx } from "@/lib/cx";
import { isComposing, isTouchScreen } from "@/lib/keys";
import { controlClasses } from "@/ui/Field";

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event) || isTouchScreen()) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** A line for a few words to the agent, which grows with them. Enter sends, as in the composer. */
export function ReplyField({ label, ...props }: { label: string } & ComponentProps<"textarea">) {
  return (
    <textarea
      aria-label={label}
      placeholder={label}
      rows={1}
      dir="auto"
      className={cx(controlClasses, "field-sizing-content block max-h-48 resize-none py-2")}
      onKeyDown={submitOnEnter}
      {...props}
    />
  );
}
