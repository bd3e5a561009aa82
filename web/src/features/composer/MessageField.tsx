import { useQuery } from "@tanstack/react-query";
import {
  type ComponentProps,
  type KeyboardEvent,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { isComposing, isTouchScreen } from "@/lib/keys";
import { preferencesQuery } from "../account/queries";

export const messageBoxClasses =
  "rounded-bubble border border-edge bg-raised shadow-soft has-[textarea:focus]:border-accent/70";

export const fieldClasses = "px-4 pt-3.5 pb-1.5 text-base sm:text-body";

type MessageFieldProps = Omit<ComponentProps<"textarea">, "ref"> & {
  ref?: RefObject<HTMLTextAreaElement | null>;
  takeFocus: boolean;
  onSend: () => void;
};

/** The field in which a message is written. It grows with its text, and sends on the user's key. */
export function MessageField({ ref, takeFocus, onSend, ...props }: MessageFieldProps) {
  const own = useRef<HTMLTextAreaElement>(null);
  const field = ref ?? own;
  const needsModifier = useQuery(preferencesQuery).data?.sendWith === "mod-enter";

  useEffect(() => {
    const end = field.current?.value.length ?? 0;
    field.current?.setSelectionRange(end, end);
    if (takeFocus) field.current?.focus();
  }, [field, takeFocus]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the text decides the height
  useLayoutEffect(() => {
    if (!field.current || CSS.supports("field-sizing", "content")) return;
    field.current.style.height = "auto";
    field.current.style.height = `${field.current.scrollHeight}px`;
  }, [props.value]);

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    props.onKeyDown?.(event);
    if (event.defaultPrevented || event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    // An on-screen keyboard has no Shift+Enter, so there Enter makes a new line.
    if ((needsModifier || isTouchScreen()) && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    onSend();
  };
  return (
    <textarea
      ref={field}
      rows={1}
      dir="auto"
      className={`${fieldClasses} field-sizing-content relative block max-h-[35dvh] w-full resize-none outline-none`}
      {...props}
      onKeyDown={onKeyDown}
    />
  );
}
