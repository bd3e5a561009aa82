import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, use, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { useMedia } from "@/lib/useMedia";
import { IconButton } from "./Button";
import { Modal } from "./Dialog";
import { ErrorBoundary } from "./ErrorBoundary";
import { PanelSlotContext } from "./panelSlot";

interface SidePanelProps {
  title: string;
  onClose: () => void;
  /** For an editor. */
  wide?: boolean;
  /** What goes in the bar before the close button. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A panel beside the page, or a sheet over it where there is no room. It is open while it is rendered. */
export function SidePanel({ title, onClose, wide, actions, children }: SidePanelProps) {
  const { t } = useTranslation();
  const slot = use(PanelSlotContext);
  const roomy = useMedia("(width >= 68rem)");
  const content = (
    <>
      <div className="flex h-13 shrink-0 items-center gap-1 pr-2.5 pl-4">
        <h2 className="mr-auto truncate font-medium">{title}</h2>
        {actions}
        <IconButton icon={X} label={t("shell.closePanel")} onClick={onClose} />
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto overflow-x-hidden px-4 pt-1 pb-6">
        <ErrorBoundary>{children}</ErrorBoundary>
      </div>
    </>
  );

  if (roomy && slot) {
    return createPortal(
      <Beside title={title} onClose={onClose} wide={wide}>
        {content}
      </Beside>,
      slot,
    );
  }
  return (
    <Modal
      title={title}
      onClose={onClose}
      guarded={wide}
      className={cx("inset-y-0 right-0 flex w-full flex-col bg-page", wide ? "max-w-2xl" : "max-w-md")}
    >
      {content}
    </Modal>
  );
}

/** Takes the focus, and gives it back on closing. The page stays in use meanwhile. */
function Beside({ title, onClose, wide, children }: SidePanelProps) {
  const box = useRef<HTMLElement>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    if (!box.current?.contains(document.activeElement)) box.current?.focus();
    return () => {
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    };
  }, [opener]);

  const onKeyDown = (event: KeyboardEvent) => {
    // A menu or a dialog that it opened has taken its own Escape.
    if (event.key === "Escape" && !event.defaultPrevented && !isComposing(event)) onClose();
  };
  return (
    <aside
      ref={box}
      aria-label={title}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      className={cx("flex h-full flex-col border-l outline-none", wide ? "w-[min(38rem,40vw)]" : "w-96")}
    >
      {children}
    </aside>
  );
}
