import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { IconButton } from "./Button";

interface ModalProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** The bare layer under dialogs and sheets. It is open while it is rendered. */
export function Modal({
  title,
  onClose,
  className,
  guarded,
  children,
}: ModalProps & { className: string; guarded?: boolean }) {
  // Radix returns the focus only to a trigger of its own.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          className={cx("fixed z-20 shadow-float outline-none", className)}
          onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
          onInteractOutside={(event) => guarded && event.preventDefault()}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
          }}
        >
          <Radix.Title className="sr-only">{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export const floatingClasses =
  "inset-x-3 top-[8dvh] mx-auto max-h-[84dvh] max-w-xl rounded-card border bg-raised";

/** A dialog for a form. A stray click outside does not close it, so nothing typed is lost. */
export function Dialog({ title, onClose, children }: ModalProps) {
  const { t } = useTranslation();
  return (
    <Modal
      guarded
      title={title}
      onClose={onClose}
      className={cx(floatingClasses, "overflow-y-auto p-5 sm:p-6")}
    >
      <p aria-hidden className="wrap-anywhere mb-4 pr-8 font-semibold text-base">
        {title}
      </p>
      {children}
      <IconButton icon={X} label={t("common.close")} onClick={onClose} className="absolute top-4 right-4" />
    </Modal>
  );
}
