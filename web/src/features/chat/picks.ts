import type { Message } from "@/api/types";

/** Splits a message's text so that every odd piece is a skill, toolkit or tool that it picked. */
export function splitAtPicks(text: string, { parts }: Message): string[] {
  const picks = parts
    .flatMap((part) => part.picks ?? [])
    .map((pick) => pick.text)
    .filter(Boolean);
  if (picks.length === 0) return [text];
  // The longest first, since /CRM is also the start of /CRM/lookup.
  const choices = picks
    .sort((a, b) => b.length - a.length)
    .map((pick) => pick.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(?<!\\S)(${choices.join("|")})(?![\\w/])`));
}
