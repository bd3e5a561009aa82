import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Source } from "@/api/types";
import { sourceWords } from "@/i18n/en/sources";
import { Markdown } from "../text/Markdown";
import { leadsOn, SourceLink } from "./SourceLink";
import { iconAt, nameOf, placeOf } from "./sources";

const SHORT = 220;

/** A source's name, with the link that opens it. */
export function SourceHeading({ source, detail }: { source: Source; detail: string }) {
  const { t } = useTranslation(sourceWords);
  const Icon = iconAt(placeOf(source));
  const verb = t(source.documentId ? "openDocument" : "openPage");
  return (
    <div className="flex min-w-0 flex-1 items-center gap-2.5">
      <Icon className="text-muted" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{nameOf(source)}</p>
        <p title={detail} className="truncate text-muted text-xs">
          {detail}
        </p>
      </div>
      {leadsOn(source) && (
        <SourceLink
          source={source}
          aria-label={`${verb}: ${nameOf(source)}`}
          className="shrink-0 rounded-small py-1 text-accent text-xs hover:underline"
        >
          {verb}
        </SourceLink>
      )}
    </div>
  );
}

/** A passage or a web page. Each new `cited` brings it into view. */
export function SourceCard({ source, cited }: { source: Source; cited?: object }) {
  const box = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (cited) box.current?.scrollIntoView({ block: "nearest" });
  }, [cited]);
  const [unfolded, setUnfolded] = useState(false);
  const { number, collection, section } = source;
  // The section's line has the headings already.
  const text = (source.text ?? "").replace(/^(#{1,6} .*\n+)+/, "");
  return (
    <li
      ref={box}
      aria-current={cited ? true : undefined}
      className="scroll-my-2 space-y-2 rounded-card border p-3 aria-[current]:border-accent"
    >
      <SourceHeading source={source} detail={[collection, placeOf(source)].filter(Boolean).join(" · ")} />
      <p className="wrap-anywhere text-muted text-xs/5">
        <span className="mr-1.5 inline-block min-w-4.5 rounded-full bg-accent-soft px-1 text-center font-medium text-accent leading-4.5">
          {number}
        </span>
        {section}
      </p>
      {source.documentId && (cited || unfolded || text.length <= SHORT) ? (
        <Markdown text={text} streaming={false} className="text-sm/6" />
      ) : (
        <p dir="auto" className="wrap-anywhere text-sm/6 empty:hidden">
          {source.documentId ? <Start text={text} onMore={() => setUnfolded(true)} /> : text}
        </p>
      )}
    </li>
  );
}

/** The start of a passage, as plain words. */
function Start({ text, onMore }: { text: string; onMore: () => void }) {
  const { t } = useTranslation();
  const plain = text.replace(/\]\([^)]*\)|[*`[]|-{3,}/g, "").replace(/(\s*\|)+/g, " ·");
  return (
    <>
      {plain.slice(0, SHORT).replace(/^ · |\s+\S{0,20}$/g, "")}…{" "}
      <button type="button" className="rounded-small text-accent hover:underline" onClick={onMore}>
        {t("common.showMore")}
      </button>
    </>
  );
}
