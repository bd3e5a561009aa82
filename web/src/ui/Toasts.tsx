import { X } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "@/api/error";
import { Button, IconButton } from "./Button";

const SHOWN_MS = 10_000;

interface Toast {
  id: number;
  text: string;
  action?: { label: string; run: () => void };
}

let lastId = 0;
let show: (toast: Toast) => void = () => {};

/** Says briefly what just happened, with a way to take it back if there is one. */
export function toast(text: string, action?: Toast["action"]) {
  show({ id: ++lastId, text, action });
}

export function toastError(error: Error) {
  toast(describeError(error));
}

export function Toasts() {
  const { t } = useTranslation();
  const [toasts, setToasts] = useState<Toast[]>([]);
  useEffect(() => {
    show = (next) => setToasts((old) => [...old.slice(-2), next]);
  }, []);
  return (
    <section
      aria-label={t("common.notifications")}
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-14 z-40 flex flex-col items-center gap-2"
    >
      {toasts.map((item) => (
        <ToastView key={item.id} toast={item} setToasts={setToasts} />
      ))}
    </section>
  );
}

function ToastView({
  toast,
  setToasts,
}: {
  toast: Toast;
  setToasts: (change: (old: Toast[]) => Toast[]) => void;
}) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const dismiss = useCallback(
    () => setToasts((old) => old.filter((other) => other !== toast)),
    [toast, setToasts],
  );

  useEffect(() => {
    // It stays for as long as someone is reaching for it.
    const timer = setInterval(() => box.current?.matches(":hover, :focus-within") || dismiss(), SHOWN_MS);
    return () => clearInterval(timer);
  }, [dismiss]);

  return (
    <div
      ref={box}
      className="pointer-events-auto flex max-w-md items-center gap-2 rounded-card border bg-raised py-1.5 pr-1.5 pl-4 shadow-float"
    >
      <p className="wrap-anywhere mr-1 py-1">{toast.text}</p>
      {toast.action && (
        <Button
          small
          onClick={() => {
            toast.action?.run();
            dismiss();
          }}
        >
          {toast.action.label}
        </Button>
      )}
      <IconButton icon={X} label={t("common.dismiss")} onClick={dismiss} />
    </div>
  );
}
