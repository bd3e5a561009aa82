import type { Nodes, RootContent } from "mdast";
import { replaceNodes } from "./tree";

/** Makes line breaks of single newlines and of <br>, which is what models mean by them. */
export function remarkBreaks() {
  return (tree: Nodes) => replaceNodes(tree, withBreaks);
}

function withBreaks(node: RootContent): RootContent[] {
  if (node.type === "html" && /^<br\s*\/?>$/i.test(node.value)) return [{ type: "break" }];
  if (node.type !== "text") return [node];
  return node.value
    .split(/(\n)/)
    .map((value) => (value === "\n" ? { type: "break" } : { type: "text", value }));
}
