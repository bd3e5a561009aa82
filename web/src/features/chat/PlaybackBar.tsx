import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useSteady } from "@/lib/useSteady";
import { IconButton } from "@/ui/Button";

interface PlaybackBarProps {
  step: number;
  steps: number;
  onStep: (step: number) => void;
  onClose: () => void;
}

const KEEPS_ITS_KEYS = "input, textarea, [role=dialog], [role=menu]";

/** Takes the composer's place while a chat is stepped through, one message at a time. */
export default function PlaybackBar({ step, steps, onStep, onClose }: PlaybackBarProps) {
  const { t } = useTranslation();
  const go = (to: number) => to >= 1 && to <= steps && onStep(to);

  const onKeyDown = useSteady(({ key, target, altKey, metaKey }: KeyboardEvent) => {
    if (altKey || metaKey || (target instanceof Element && target.closest(KEEPS_ITS_KEYS))) return;
    if (key === "ArrowLeft") go(step - 1);
    if (key === "ArrowRight") go(step + 1);
    if (key === "Escape") onClose();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [onKeyDown]);

  // Not disabled, which would drop the focus at either end.
  const arrow = { round: true, variant: "secondary", className: "aria-disabled:opacity-45" } as const;
  return (
    <section
      aria-label={t("playback.title")}
      className="flex items-center gap-2 rounded-bubble border border-edge bg-raised p-2 pl-4 shadow-soft"
    >
      <p role="status" className="shrink-0 tabular-nums">
        {t("playback.step", { step, steps })}
      </p>
      <input
        type="range"
        aria-label={t("playback.position")}
        min={1}
        max={steps}
        value={step}
        className="mx-2 h-6 min-w-0 flex-1 accent-accent"
        onChange={(event) => go(event.target.valueAsNumber)}
      />
      <IconButton
        {...arrow}
        icon={ChevronLeft}
        label={t("playback.back")}
        aria-disabled={step <= 1}
        onClick={() => go(step - 1)}
      />
      <IconButton
        {...arrow}
        icon={ChevronRight}
        label={t("playback.forward")}
        aria-disabled={step >= steps}
        onClick={() => go(step + 1)}
      />
      <IconButton round icon={X} label={t("playback.close")} onClick={onClose} />
    </section>
  );
}
