import { expect, it } from "vitest";
import { liftMath, texOf } from "./lift";

it("T2: takes prices for prices", () => {
  const text = String.raw`**$4** or $5.50, R$ 12,29, $3M; area $x^2$ and \(y\)`;
  expect(liftMath(text).formulas).toEqual(["$x^2$", String.raw`\(y\)`]);
});

it.each(["$2x + y$", "$5$", "$1, 2, 3$", "$|a|$", "$$\na\n=\nb\n$$", "$$a$$", "\\[ a \\]", "\\[E=mc^2\\]"])(
  "finds %j",
  (formula) => expect(liftMath(`So (${formula}).`).formulas).toEqual([formula]),
);

it.each([
  "$5-$10",
  "from $5 to 10$",
  "$HOME/$USER",
  "`$a$` and `$b` or `c$`",
  "```sh\necho $a$\n\n$$b$$\n```",
  "```sh\necho $a$",
  "\\$a\\$",
  "see \\[1\\] and \\[citation needed\\]",
  "https://example.test/?$top=$",
  "costs $$\n\nor $$",
  "$$$ or $$$$",
])("leaves %j alone", (text) => expect(liftMath(text)).toEqual({ rest: text, formulas: [] }));

it("reads a formula in a quotation without the marks", () => {
  expect(texOf("$$\n> a > b\n> $$")).toEqual({ tex: "\na > b\n", display: true });
});
