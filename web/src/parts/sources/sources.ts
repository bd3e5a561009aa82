import { Globe, type LucideIcon } from "lucide-react";
import { addressOf } from "@/api/address";
import type { Message, Source } from "@/api/types";
import { iconOf } from "../file/FileLabel";
import { citedIn } from "../text/citations";
import { foundBy, lookUp } from "./thread";

// An imported chat can hold any source, so nothing in one is taken on trust.

export const webAddress = (address = "") => (/^https?:\/\/\S+$/i.test(address) ? address : undefined);

export const pictureOf = ({ image }: Source) =>
  image?.startsWith("/api/web/picture?") ? addressOf(image) : undefined;

export function documentPath({ documentId, passageId }: Pick<Source, "documentId" | "passageId">) {
  if (!documentId || !/^[\w-]+$/.test(documentId)) return undefined;
  return `/documents/${documentId}${passageId ? `?passage=${passageId}` : ""}`;
}

export const placeOf = ({ path, url }: Source) => path || url || "";

export const nameOf = (source: Source) => source.title || placeOf(source) || `[${source.number}]`;

export const iconAt = (place: string): LucideIcon => (webAddress(place) ? Globe : iconOf(place));

/** Gives an answer's sources: those that it cites, of whichever turn, and then the rest that it found. */
export function sourcesOf(messages: Message[], message: Message): Source[] {
  const numbers = message.parts.flatMap(({ type, text }) => (type === "text" ? citedIn(text ?? "") : []));
  const cited = [...new Set(numbers)].flatMap((number) => lookUp(messages, message.id, number) ?? []);
  return [...new Set([...cited, ...foundBy(message)])];
}

export function firstOfEach(sources: Source[], keyOf: (source: Source) => unknown): Source[] {
  const seen = new Set();
  return sources.filter((source) => !seen.has(keyOf(source)) && seen.add(keyOf(source)));
}

/** Gives one source for each document or page. */
export const documentsOf = (sources: Source[]) =>
  firstOfEach(sources, (source) => source.documentId || source.url || source);
