const MOST_BRANCHES = 5;
const LONGEST_TEXT = 64;

/**
 * Tests a text against a surface's pattern. A pattern that could backtrack for
 * long would freeze the page, so it is not run, and the text passes.
 */
export function fits(pattern: string, text: string): boolean {
  const bare = pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]|(?<=\()\?/g, "x");
  const branches = bare.match(/[*+?|]|\{\d*,/g)?.length ?? 0;
  if (/\)[*+{]/.test(bare) || branches > MOST_BRANCHES || text.length > LONGEST_TEXT) return true;
  try {
    return new RegExp(pattern).test(text);
  } catch {
    return true;
  }
}
