import { Search } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import type { Hit } from "@/api/types";
import { cx } from "@/lib/cx";
import { isComposing } from "@/lib/keys";
import { floatingClasses, Modal } from "@/ui/Dialog";
import { menuItemClasses } from "@/ui/Menu";
import { ErrorNote } from "@/ui/Note";
import { Spinner } from "@/ui/Spinner";
import { usePlaces } from "./usePlaces";

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

/** Searches chats, agents and pages, and goes to the chosen one. */
export function Palette({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const id = useId();
  const [query, setQuery] = useState("");
  const [cursor, setCursor] = useState(0);
  const { places, searching, error } = usePlaces(query.trim());
  const active = Math.min(cursor, places.length - 1);

  const go = (path: string) => {
    onClose();
    navigate(path);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const place = places[active];
    if (isComposing(event) || !place) return;
    if (event.key === "Enter") go(place.path);
    else if (event.key === "ArrowDown") setCursor((active + 1) % places.length);
    else if (event.key === "ArrowUp") setCursor((active || places.length) - 1);
    else return;
    event.preventDefault();
  };

  return (
    <Modal title={t("shell.search")} onClose={onClose} className={cx(floatingClasses, "flex flex-col")}>
      <div className="flex items-center gap-2.5 border-b px-4 text-muted">
        {searching ? <Spinner /> : <Search />}
        <input
          role="combobox"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
          aria-label={t("shell.searchHint")}
          placeholder={t("shell.searchHint")}
          className="h-12 min-w-0 flex-1 text-base text-ink outline-none"
          value={query}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setQuery(event.target.value);
            setCursor(0);
          }}
        />
      </div>
      <div
        id={id}
        role="listbox"
        aria-label={t("shell.results")}
        className="max-h-96 overflow-y-auto p-1.5 empty:p-0"
      >
        {places.map(({ path, label, kind, icon: Icon, snippet }, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the input handles the keys
          <div
            key={`${kind} ${path}`}
            id={`${id}-${index}`}
            ref={index === active ? reveal : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            className={cx(menuItemClasses, "py-2 aria-selected:bg-tint")}
            onPointerMove={() => setCursor(index)}
            onClick={() => go(path)}
          >
            <Icon className="text-muted" />
            <span className="min-w-0 flex-1">
              <span className="block truncate">{label}</span>
              {snippet && <Snippet spans={snippet} />}
            </span>
            <span className="shrink-0 text-muted text-xs">{kind}</span>
          </div>
        ))}
      </div>
      {(error || places.length === 0) && (
        <div role="status" className="p-4 text-center text-muted">
          {error ? <ErrorNote error={error} /> : t(searching ? "common.loading" : "common.noMatch")}
        </div>
      )}
    </Modal>
  );
}

function Snippet({ spans }: { spans: Hit["snippet"] }) {
  return (
    <span dir="auto" className="wrap-anywhere line-clamp-2 text-muted text-xs/5">
      {spans.map(({ text, match }, index) =>
        match ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have nothing else
          <mark key={index} className="bg-transparent font-semibold text-ink">
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </span>
  );
}
