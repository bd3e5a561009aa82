import { createContext, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { isComposing } from "@/lib/keys";
import { ErrorNote } from "./Note";

/** The failure of the form's last request, in which each field looks for its own error. */
export const FormErrorContext = createContext<Error | null>(null);

interface FormProps {
  onSubmit: () => void;
  error: Error | null;
  actions: ReactNode;
  children: ReactNode;
}

/** A form that shows a failure at the field it is about, or else above the buttons. */
export function Form({ onSubmit, error, actions, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const [shownAtField, setShownAtField] = useState(false);

  useLayoutEffect(() => {
    const field = error && form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    setShownAtField(Boolean(field));
    if (field) reveal(field).focus();
  }, [error]);

  return (
    <form
      ref={form}
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        // React would carry the event out of a dialog, to the form that opened it.
        event.stopPropagation();
        onSubmit();
      }}
      onInvalid={(event) => reveal(event.target as HTMLElement)}
      onKeyDown={(event) => event.key === "Enter" && isComposing(event) && event.preventDefault()}
    >
      <FormErrorContext value={error}>{children}</FormErrorContext>
      {!shownAtField && <ErrorNote error={error} />}
      <div className="flex scroll-mb-6 flex-wrap items-center justify-end gap-2">{actions}</div>
    </form>
  );
}

function reveal(field: HTMLElement): HTMLElement {
  field.closest("details")?.setAttribute("open", "");
  return field;
}
