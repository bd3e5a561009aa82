const FENCE = /^(?:\s*(?:[-*+]|\d+[.)])\s)*\s*(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)])\s/;

/** A stretch of Markdown that renders the same alone as in its document. */
export interface Block {
  start: number;
  text: string;
}

/**
 * Splits Markdown at the blank lines that nothing continues across. Given the
 * blocks of a shorter start of the same text, it reads only the last two again:
 * the last may yet turn out to belong to the one before it.
 */
export function splitBlocks(text: string, known: Block[] = []): Block[] {
  const blocks = known.slice(0, -2);
  let start = known[blocks.length]?.start ?? 0;
  let offset = start;
  let fence = "";
  let inList = false;
  let afterBlank = false;

  for (const line of text.slice(start).split("\n")) {
    const [, marker = "", info = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (line.trimStart().startsWith(fence) && !info.trim()) fence = "";
    } else if (line.trim()) {
      const isItem = LIST_ITEM.test(line);
      if (afterBlank && !/^\s/.test(line) && !(inList && isItem)) {
        blocks.push({ start, text: text.slice(start, offset) });
        start = offset;
        inList = false;
      }
      inList ||= isItem;
      fence = marker;
    }
    afterBlank = !fence && !line.trim();
    offset += line.length + 1;
  }
  return [...blocks, { start, text: text.slice(start) }];
}

/** Says whether links or footnotes are defined apart from their use, which blocks would break. */
export function hasDefinitions(text: string): boolean {
  return /^\[[^\]\n]+\]:\s/m.test(text);
}
