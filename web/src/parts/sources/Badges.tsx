import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Source } from "@/api/types";
import { sourceWords } from "@/i18n/en/sources";
import { IconButton } from "@/ui/Button";
import { Popover } from "@/ui/Popover";
import { SourceHeading } from "./SourceCard";
import { SourceLink } from "./SourceLink";
import { documentsOf, iconAt, nameOf, placeOf } from "./sources";

const MOST = 5;

export const chipClasses =
  "flex h-7 max-w-48 items-center gap-1.5 rounded-full border px-2.5 text-muted text-xs hover:bg-tint hover:text-ink";

/** A badge for each document among some sources: up to five, or four and the way to the rest. */
export default function Badges({ sources, children }: { sources: Source[]; children?: ReactNode }) {
  const { t } = useTranslation(sourceWords);
  const documents = documentsOf(sources);
  const shown = documents.length > MOST ? MOST - 1 : MOST;
  return (
    <ul aria-label={t("sources")} className="flex flex-wrap gap-1.5">
      {documents.slice(0, shown).map((source) => {
        const Icon = iconAt(placeOf(source));
        return (
          <li key={source.number}>
            <SourceLink source={source} title={placeOf(source)} className={chipClasses}>
              <Icon className="size-3.5" />
              <span className="truncate">{nameOf(source)}</span>
            </SourceLink>
          </li>
        );
      })}
      {documents.length > shown && (
        <li>
          <More documents={documents.slice(shown)} />
        </li>
      )}
      {children && <li>{children}</li>}
    </ul>
  );
}

function More({ documents }: { documents: Source[] }) {
  const { t } = useTranslation(sourceWords);
  const [page, setPage] = useState(0);
  const pages = Math.ceil(documents.length / MOST);
  const label = t("more", { count: documents.length });
  // The pages go round, so neither button is ever disabled under the focus.
  const turn = (by: number) => setPage((page + by + pages) % pages);
  return (
    <Popover
      label={label}
      align="start"
      className="w-96 max-w-[calc(100vw-1rem)] p-1.5"
      trigger={
        <button type="button" className={chipClasses}>
          {label}
        </button>
      }
    >
      <ul>
        {documents.slice(page * MOST, (page + 1) * MOST).map((source) => (
          <li key={source.number} className="px-2 py-1.5">
            <SourceHeading source={source} detail={placeOf(source)} />
          </li>
        ))}
      </ul>
      {pages > 1 && (
        <div className="mt-1 flex items-center justify-between border-t pt-1.5 text-muted text-xs">
          <IconButton icon={ChevronLeft} label={t("previous")} onClick={() => turn(-1)} />
          <span role="status">{t("page", { page: page + 1, pages })}</span>
          <IconButton icon={ChevronRight} label={t("next")} onClick={() => turn(1)} />
        </div>
      )}
    </Popover>
  );
}
