import type { Nodes, RootContent } from "mdast";
import { replaceNodes } from "./tree";

const CITATION = /(\[\d{1,5}(?:[-–]\d{1,5})?(?:, ?\d{1,5}(?:[-–]\d{1,5})?)*\])/;
const LONGEST_RANGE = 20;

/** Gives the numbers that a text cites, as [1], [1, 2] or [2-4]. */
export function citedIn(text: string): number[] {
  return text.split(CITATION).flatMap((piece, at) => {
    const items = at % 2 ? piece.slice(1, -1).split(",").map(numbersOf) : [];
    return items.every((numbers) => numbers.length > 0) ? items.flat() : [];
  });
}

function numbersOf(item: string): number[] {
  const [from = 0, to] = item.split(/[-–]/).map(Number);
  if (to === undefined) return [from];
  // [0-9] and [1-100] are spans of something else.
  if (from < 1 || to < from || to - from >= LONGEST_RANGE) return [];
  return Array.from({ length: to - from + 1 }, (_, at) => from + at);
}

/** Wraps what reads as a citation in <cite>. Code is not text here, so it is left alone. */
export function remarkCitations() {
  return (tree: Nodes) => replaceNodes(tree, withCitations);
}

function withCitations(node: RootContent): RootContent[] {
  // A link cannot hold a button.
  if (node.type === "link" || node.type === "linkReference") replaceNodes(node, unwrapped);
  if (node.type !== "text") return [node];
  return node.value.split(CITATION).map((value, at) => {
    const text = { type: "text", value } as const;
    return at % 2 ? { type: "emphasis", children: [text], data: { hName: "cite" } } : text;
  });
}

const unwrapped = (node: RootContent) =>
  node.type === "emphasis" && node.data?.hName === "cite" ? node.children : [node];
