import "@/i18n";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./Markdown";
import { loadMender } from "./useMender";

const html = (text: string, streaming = false) =>
  renderToStaticMarkup(<Markdown text={text} streaming={streaming} />);

it("closes half-written emphasis only while the text streams", async () => {
  await loadMender();
  expect(html("a **bol", true)).toContain("<strong>bol</strong>");
  expect(html("a **bol")).toContain("a **bol");
});

it("resolves a link that is defined in another block", () => {
  expect(html("See [the docs][1].\n\nMore.\n\n[1]: https://example.test/")).toContain(
    'href="https://example.test/"',
  );
});

it("breaks lines at single newlines and at <br>", () => {
  expect(html("a\nb<br>c").match(/<br\/>/g)).toHaveLength(2);
});

it.each([
  "![](https://example.test/?q=secret)",
  "<img src=x onerror=alert(1)><script>alert(1)</script>",
  "[click](javascript:alert(1))",
  "[click](/api/auth/logout)",
  "[click](//example.test)",
])("T4: makes nothing that loads or runs of %s", (text) => {
  expect(html(text)).not.toMatch(/<img|<script|<link|href="(?!https:)/);
});
