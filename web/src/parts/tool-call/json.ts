// A string, even an unfinished one; an empty pair; one mark of punctuation; or white space.
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;
const INVISIBLE = /[\p{Bidi_Control}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;
const MAX_INDENT = 16;

/**
 * Lays JSON out over lines without parsing it, so that every value keeps its
 * exact spelling: a round trip would change big numbers and drop repeated keys.
 * Characters that could hide or reorder text are spelled as their escapes.
 */
export function indentJson(text: string): string {
  if (!/^\s*[{[]/.test(text)) return text;
  let depth = 0;
  const line = (change: number) => {
    depth = Math.max(depth + change, 0);
    return `\n${"  ".repeat(Math.min(depth, MAX_INDENT))}`;
  };
  return text.replace(TOKEN, (token) => {
    if (token === "{" || token === "[") return token + line(1);
    if (token === "}" || token === "]") return line(-1) + token;
    if (token === ",") return token + line(0);
    if (token === ":") return ": ";
    return token.startsWith('"') ? token.replace(INVISIBLE, escaped) : token.replace(/\s/g, "");
  });
}

function escaped(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Matches a string, even an unfinished one; a mark of punctuation; or a number or other bare word. */
export const VALUE_OR_MARK = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Splits a JSON object into its members, each with the exact spelling of its value. */
export function membersOf(text: string): Map<string, string> {
  const members = new Map<string, string>();
  if (!/^\s*\{/.test(text) || !isJson(text)) return members;
  let depth = 0;
  let name: string | undefined;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(VALUE_OR_MARK)) {
    if (depth === 1 && (token === "," || token === "}")) {
      if (name !== undefined) members.set(name, text.slice(start, index).trim());
      name = undefined;
    } else if (depth === 1 && token === ":") start = index + 1;
    else if (depth === 1) name ??= JSON.parse(token);
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
  }
  return members;
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
