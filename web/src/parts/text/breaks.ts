import type { Nodes, RootContent } from "mdast";

/** Makes line breaks of single newlines and of <br>, which is what models mean by them. */
export function remarkBreaks() {
  return function visit(node: Nodes) {
    if (!("children" in node)) return;
    const parent: { children: RootContent[] } = node;
    parent.children.forEach(visit);
    parent.children = parent.children.flatMap(withBreaks);
  };
}

function withBreaks(node: RootContent): RootContent[] {
  if (node.type === "html" && /^<br\s*\/?>$/i.test(node.value)) return [{ type: "break" }];
  if (node.type !== "text") return [node];
  return node.value
    .split(/(\n)/)
    .map((value) => (value === "\n" ? { type: "break" } : { type: "text", value }));
}
