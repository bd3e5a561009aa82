import type { Nodes, RootContent } from "mdast";
import { replaceNodes } from "../text/tree";

// Matched first and left alone: fences, code spans, addresses and escapes.
const NOT_MATH =
  /(?<fence>`{3,}|~{3,})[\s\S]*?(?:\k<fence>|$)|(?<tick>`+)[^\n]*?\k<tick>|https?:\/\/\S+|\\[\\$]/;

const FORMULAS = [
  /(?<!\$)\$\$(?=\s*[^\s$])(?:(?!\n\s*\n)[^`]){1,5000}?\$\$/,
  /\\\((?:(?!\n\s*\n)[^`]){1,2000}?\\\)/,
  // Brackets are also escaped to keep them from making a link, as in \[1\].
  /\\\[(?![\w,.-][\d\s,.-]*\\\]|[A-Za-z ]{4,}\\\])(?:(?!\n\s*\n)[^`]){1,5000}?\\\]/,
  // Dollars hug a formula and touch no word. A number and then plain words is a price: "$5, R$ 9".
  /(?<![\w$])\$(?![\s$])(?!\d[^$\\^_=+<>\n]{0,80}\s[A-Za-z][^$\\^_=+<>\n]{0,80}\$)(?:\\.|[^$\\`\n]){1,500}(?<!\s)\$(?![\w$])/,
];

const PATTERN = new RegExp(
  `${NOT_MATH.source}|(?<formula>${FORMULAS.map(({ source }) => source).join("|")})`,
  "g",
);

// Characters for private use, which mean nothing to Markdown.
const STAND_IN = /\uE000(\d+)\uE001/g;

/** Swaps each formula for a stand-in, because Markdown would eat its backslashes, stars and bars. */
export function liftMath(text: string): { rest: string; formulas: string[] } {
  const formulas: string[] = [];
  const rest = text.replace(PATTERN, (match, _fence, _tick, formula?: string) =>
    formula ? `\uE000${formulas.push(formula) - 1}\uE001` : match,
  );
  return { rest, formulas };
}

/** Puts the formulas back: as spans in prose, and as they were written anywhere else. */
export function remarkMath(formulas: string[]) {
  const restore = (text: string) =>
    text.replace(STAND_IN, (match, index) => formulas[Number(index)] ?? match);

  const withFormulas = (node: RootContent): RootContent[] => {
    if (node.type === "image") return [{ ...node, alt: restore(node.alt ?? "") }];
    if (node.type !== "text") return ["value" in node ? { ...node, value: restore(node.value) } : node];
    return node.value.split(STAND_IN).map((value, at) => {
      const source = at % 2 === 1 && formulas[Number(value)];
      if (!source) return { type: "text", value };
      return { type: "emphasis", children: [], data: { hName: "span", hProperties: { source } } };
    });
  };
  return (tree: Nodes) => {
    if (formulas.length > 0) replaceNodes(tree, withFormulas);
  };
}

/** Takes a formula out of its delimiters, which say whether it has a line of its own. */
export function texOf(source: string): { tex: string; display: boolean } {
  const width = /^\$[^$]/.test(source) ? 1 : 2;
  const tex = source.slice(width, -width);
  // In a quotation every line starts with its mark, the closing one too.
  const quoted = /\n *>[ >]*$/.test(tex);
  return { tex: quoted ? tex.replace(/\n[ >]+/g, "\n") : tex, display: /^(\$\$|\\\[)/.test(source) };
}
