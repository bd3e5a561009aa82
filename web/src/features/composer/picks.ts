import type { Abilities, ChatToolkit } from "@/api/types";

/** The word that is being typed, if it starts with #, / or @. */
export interface Trigger {
  sign: "#" | "/" | "@";
  query: string;
  start: number;
}

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const found = /(?:^|\s)([#/@])(\S{0,200})$/.exec(text.slice(Math.max(0, caret - 210), caret));
  if (!found) return undefined;
  const query = found[2] ?? "";
  const start = caret - query.length - 1;
  // #4 is the number of something.
  if (/\S/.test(text[start - 1] ?? "") || /^#\d+$/.test(found[1] + query)) return undefined;
  return { sign: found[1] as Trigger["sign"], query, start };
}

export const usable = ({ on, problem }: ChatToolkit) => on && !problem;

export function toolkitNamed(abilities: Abilities, name: string): ChatToolkit | undefined {
  return abilities.toolkits.find(
    (kit) => usable(kit) && (kit.handle.toLowerCase() === name.toLowerCase() || kit.id === name),
  );
}

// The server reads picks by the same pattern, in internal/catalog/picks.go.
const SLASH = /(?<=^|\s)\/([\p{L}\p{N}_](?:[\p{L}\p{N}_.-]*[\p{L}\p{N}_])?)(?:\/([^\s/]*[\p{L}\p{N}_]))?/gu;

/** Gives where text names a skill, a toolkit or a tool. */
export function picksIn(text: string, abilities: Abilities): { start: number; end: number }[] {
  return [...text.matchAll(SLASH)]
    .filter(([, name = "", tool]) => {
      const kit = toolkitNamed(abilities, name);
      if (tool) return kit?.tools.some((each) => each.name.toLowerCase() === tool.toLowerCase());
      return kit || abilities.skills.some((skill) => skill.name === name);
    })
    .map((found) => ({ start: found.index, end: found.index + found[0].length }));
}

const wordsOf = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);

/** Gives the items in whose name the query starts a word, those that start with it first. */
export function matching<T extends { name: string }>(items: T[], query: string): T[] {
  const wanted = wordsOf(query).join("");
  if (query && !wanted) return [];
  const place = ({ name }: T) =>
    wordsOf(name).findIndex((_, i, words) => words.slice(i).join("").startsWith(wanted));
  return items
    .map((item) => ({ item, at: place(item) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => Math.sign(a.at) - Math.sign(b.at))
    .map(({ item }) => item);
}
