import type { ComponentProps } from "react";
import { Link } from "wouter";
import type { Source } from "@/api/types";
import { documentPath, webAddress } from "./sources";

type SourceLinkProps = Pick<ComponentProps<"a">, "className" | "title" | "aria-label" | "children"> & {
  source: Source;
};

/** Leads to a source's document, or to its page on the web. Any other address leads nowhere. */
export function SourceLink({ source, ...props }: SourceLinkProps) {
  const path = documentPath(source);
  if (path) return <Link to={path} {...props} />;
  const href = webAddress(source.url);
  return href ? <a href={href} target="_blank" rel="noopener noreferrer" {...props} /> : <span {...props} />;
}

export const leadsOn = (source: Source) => Boolean(documentPath(source) ?? webAddress(source.url));
