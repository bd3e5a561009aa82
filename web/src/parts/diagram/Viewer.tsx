import { RotateCcw, X, ZoomIn, ZoomOut } from "lucide-react";
import { useTranslation } from "react-i18next";
import { IconButton } from "@/ui/Button";
import { Modal } from "@/ui/Dialog";
import type { Drawing } from "./draw";
import { usePanZoom, ZOOM_STEP } from "./usePanZoom";

/** A diagram on the whole screen. */
export function Viewer({ drawing, alt, onClose }: { drawing: Drawing; alt: string; onClose: () => void }) {
  const { t } = useTranslation();
  const { transform, handlers, zoom, reset } = usePanZoom();
  return (
    <Modal title={t("rendering.diagram")} onClose={onClose} className="inset-0 bg-sunken">
      <div
        role="application"
        aria-label={t("rendering.panHelp")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that pan and zoom
        tabIndex={0}
        className="flex size-full cursor-grab touch-none select-none items-center justify-center overflow-hidden px-4 py-16 -outline-offset-2 active:cursor-grabbing"
        {...handlers}
      >
        <img
          src={drawing.url}
          alt={alt}
          draggable={false}
          style={{ transform, maxWidth: drawing.width * 2 }}
          className="size-full object-contain"
        />
      </div>
      <div className="absolute top-3 right-3 flex rounded-card border bg-raised p-1 shadow-soft">
        <IconButton icon={ZoomOut} label={t("rendering.zoomOut")} onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label={t("rendering.zoomIn")} onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={RotateCcw} label={t("rendering.reset")} onClick={reset} />
        <IconButton icon={X} label={t("common.close")} onClick={onClose} />
      </div>
    </Modal>
  );
}
