import { expect, it } from "vitest";
import { type Block, splitBlocks } from "./blocks";

const cases: [string, string[]][] = [
  ["paragraphs and headings", ["# Title\n\n", "One\ntwo\n\n\n", "Three"]],
  ["a fence with blank lines", ["```go\na\n\nb\n```\n\n", "After"]],
  ["a fence inside a longer one", ["````md\n```\n\nx\n```\n\ny\n````\n\n", "After"]],
  ["a fence that opens a list item", ["- ```\n  a\n\n  ```\n\n", "After"]],
  ["a fence that is never closed", ["Before\n\n", "~~~\na\n\n```\n\nb"]],
  ["inline code that looks like a fence", ["```a``` b\n\n", "After"]],
  ["a loose list", ["Steps:\n\n", "1. a\n\n   more\n\n2. b\n\n10. c\n\n", "After"]],
  ["indented code", ["Code:\n\n    a\n\n    b\n\n", "After"]],
];

it.each(cases)("keeps together %s", (_, blocks) => {
  expect(splitBlocks(blocks.join("")).map(({ text }) => text)).toEqual(blocks);
});

it.each(cases)("splits %s the same way when it comes a character at a time", (_, blocks) => {
  const text = blocks.join("");
  let known: Block[] = [];
  for (let end = 0; end <= text.length; end++) {
    known = splitBlocks(text.slice(0, end), known);
    expect(known).toEqual(splitBlocks(text.slice(0, end)));
  }
});

it("does not read settled blocks again", () => {
  const text = "A paragraph.\n\n".repeat(1000);
  const known = splitBlocks(text);
  const redone = splitBlocks(`${text}More`, known).filter((block) => !known.includes(block));
  expect(redone).toHaveLength(3);
});
