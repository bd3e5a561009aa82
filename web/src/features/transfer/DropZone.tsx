import { Upload } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { Button } from "@/ui/Button";
import { toast } from "@/ui/Toasts";

export const zoneClasses = "flex min-h-36 flex-col justify-center gap-3 rounded-card border p-5";

export function DropZone({ onFile }: { onFile: (file: File) => void }) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const hover = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
  };
  const take = (files: FileList | null) => {
    if (files && files.length > 1) toast(t("transfer.oneFile"));
    else if (files?.[0]) onFile(files[0]);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button does the same for a keyboard
    <div
      className={cx(
        zoneClasses,
        "items-center border-dashed text-center transition-colors",
        over ? "border-accent bg-accent-soft" : "border-edge",
      )}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        take(event.dataTransfer.files);
      }}
    >
      <Button variant="primary" icon={Upload} onClick={() => input.current?.click()}>
        {t("transfer.choose")}
      </Button>
      <p className="text-muted">{t("transfer.drop")}</p>
      <input ref={input} type="file" hidden onChange={(event) => take(event.target.files)} />
    </div>
  );
}
