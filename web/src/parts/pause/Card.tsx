import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { CallPart, Pause } from "@/api/types";
import { control } from "@/i18n/en/control";
import { formatMoment } from "@/lib/moment";
import { Button } from "@/ui/Button";
import { Form } from "@/ui/Form";

/** What the card for each kind of pause is given. */
export interface PauseProps {
  part: CallPart;
  pause: Pause;
}

interface CardProps {
  pause: Pause;
  /** Its name for a screen reader. */
  label: string;
  icon: LucideIcon;
  title: string;
  badges?: ReactNode;
  text?: string;
  error: Error | null;
  /** Without it, Enter in a field does nothing. */
  onSubmit?: () => void;
  /** The quiet buttons, before the others. */
  extras?: ReactNode;
  actions: ReactNode;
  children?: ReactNode;
}

/** The frame of everything that waits for a person. */
export function Card({
  pause,
  label,
  icon: Icon,
  title,
  badges,
  text,
  extras,
  actions,
  children,
  error,
  onSubmit,
}: CardProps) {
  const { t } = useTranslation(control);
  const box = useRef<HTMLFieldSetElement>(null);
  // The card goes once it is answered. The keyboard's place passes to the list that held it.
  useLayoutEffect(() => {
    const card = box.current;
    return () => {
      if (card?.contains(document.activeElement))
        card.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    };
  }, []);

  const buttons = (
    <>
      {extras && <div className="mr-auto -ml-2 flex flex-wrap">{extras}</div>}
      <div className="flex flex-wrap justify-end gap-2">{actions}</div>
    </>
  );
  return (
    <fieldset
      ref={box}
      aria-label={label}
      className="min-w-0 rounded-card border border-waiting/35 bg-waiting-soft p-4"
    >
      <Form error={error} onSubmit={() => onSubmit?.()} actions={buttons}>
        <div className="mb-3 space-y-3">
          <div className="flex gap-2.5">
            <Icon className="mt-0.5 text-waiting" />
            <div className="wrap-anywhere min-w-0 flex-1 space-y-0.5 whitespace-pre-line">
              <div className="flex flex-wrap items-center gap-1">
                <p dir="auto" className="mr-auto pr-2 font-medium">
                  {title}
                </p>
                {badges}
              </div>
              {text && (
                <p dir="auto" className="text-muted">
                  {text}
                </p>
              )}
              {pause.expiresAt && (
                <p className="text-muted">
                  {t("pause.expires", { time: formatMoment(new Date(pause.expiresAt)) })}
                </p>
              )}
            </div>
          </div>
          {children}
        </div>
      </Form>
    </fieldset>
  );
}

export function Extra(props: ComponentProps<typeof Button>) {
  return <Button variant="ghost" className="px-2!" {...props} />;
}
