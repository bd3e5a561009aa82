import { Catalog } from "@a2ui/web_core/v0_9";
import { BASIC_COMPONENTS } from "@a2ui/web_core/v0_9/basic_catalog";
import { expect, it } from "vitest";
import { build, secretsOf } from "./build";
import { fits } from "./pattern";

const catalog = new Catalog("basic", BASIC_COMPONENTS);
const column = (id: string, children: unknown) => ({ id, component: "Column", children });
const leaf = { id: "leaf", component: "Text", text: "Hi" };

function surfaceOf(components: object[], data?: object) {
  const messages = [
    { version: "v0.9", createSurface: { surfaceId: "s", catalogId: "basic" } },
    { version: "v0.9", updateComponents: { surfaceId: "s", components } },
  ];
  return build(catalog, messages, data);
}

it("names what obscured fields write", () => {
  const field = {
    id: "root",
    component: "TextField",
    label: "Code",
    variant: "obscured",
    value: { path: "/a/code" },
  };
  expect(secretsOf(surfaceOf([field]))).toEqual(["code"]);
});

it.each<[string, object[], RegExp]>([
  ["no root", [leaf], /root cannot be drawn/],
  ["an unknown component", [{ id: "root", component: "Frame" }], /root cannot be drawn/],
  ["a circle", [column("root", ["root"])], /holds itself/],
  [
    "lists within lists",
    [
      column("root", { componentId: "inner", path: "/rows" }),
      column("inner", { componentId: "leaf", path: "/rows" }),
      leaf,
    ],
    /too large/,
  ],
])("refuses a surface with %s", (_, components, cause) => {
  expect(() => surfaceOf(components, { rows: Array(100).fill(0) })).toThrow(cause);
});

it("runs a plain pattern, and not one that could take for ever", () => {
  expect([fits("^\\d{5}(?:-\\d{4})?$", "12345"), fits("^\\d{5}(?:-\\d{4})?$", "1234")]).toEqual([
    true,
    false,
  ]);
  expect(fits("^(a+)+$", `${"a".repeat(50)}!`)).toBe(true);
});
