/// <reference types="remark-parse" />
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import type { Processor } from "unified";

/** Reads GitHub's Markdown. The remark-gfm package would also bundle the code that writes it. */
export function remarkGfm(this: Processor) {
  this.data("micromarkExtensions", [gfm({ singleTilde: false })]);
  this.data("fromMarkdownExtensions", [gfmFromMarkdown()]);
}
