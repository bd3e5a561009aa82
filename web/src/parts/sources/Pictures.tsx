import { ImageOff } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Source } from "@/api/types";
import { sourceWords } from "@/i18n/en/sources";
import { Dialog } from "@/ui/Dialog";
import { SourceHeading } from "./SourceCard";
import { nameOf, pictureOf, placeOf } from "./sources";

/** The pictures of web pages, each of which opens at full size. */
export function Pictures({ sources }: { sources: Source[] }) {
  const [open, setOpen] = useState<Source>();
  return (
    <>
      <ul className="grid grid-cols-2 gap-2.5">
        {sources.map((source) => (
          <li key={source.number} className="min-w-0">
            <button type="button" className="block w-full rounded-control" onClick={() => setOpen(source)}>
              <Picture source={source} className="aspect-4/3 w-full object-cover" />
              <span className="mt-1 block truncate text-left text-muted text-xs">{nameOf(source)}</span>
            </button>
          </li>
        ))}
      </ul>
      {open && (
        <Dialog title={nameOf(open)} onClose={() => setOpen(undefined)}>
          <Picture source={open} className="mx-auto mb-4 max-h-[60dvh] min-h-12" />
          <SourceHeading source={open} detail={placeOf(open)} />
        </Dialog>
      )}
    </>
  );
}

function Picture({ source, className }: { source: Source; className: string }) {
  const { t } = useTranslation(sourceWords);
  const [broken, setBroken] = useState(false);
  const classes = `rounded-control border bg-sunken ${className}`;
  if (broken) {
    return (
      <span className={`flex items-center justify-center gap-1.5 text-muted text-xs ${classes}`}>
        <ImageOff />
        {t("noPicture")}
      </span>
    );
  }
  return <img src={pictureOf(source)} alt="" className={classes} onError={() => setBroken(true)} />;
}
