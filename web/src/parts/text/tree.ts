import type { Nodes, RootContent } from "mdast";

/** Puts in the place of every node under `node` what `replace` makes of it. */
export function replaceNodes(node: Nodes, replace: (child: RootContent) => RootContent[]) {
  if (!("children" in node)) return;
  const parent: { children: RootContent[] } = node;
  for (const child of parent.children) replaceNodes(child, replace);
  parent.children = parent.children.flatMap(replace);
}
