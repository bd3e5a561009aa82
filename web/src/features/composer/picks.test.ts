import { expect, test } from "vitest";
import { matching, picksIn, triggerAt } from "./picks";

const kit = (handle: string, more = {}) => ({
  id: handle.toLowerCase(),
  name: handle,
  handle,
  builtin: false,
  fromAgent: true,
  on: true,
  tools: [{ name: "look_up", description: "", risk: "read" as const, asks: false }],
  ...more,
});
const abilities = {
  toolkits: [kit("CRM"), kit("Down", { problem: "it has not answered" }), kit("Off", { on: false })],
  skills: [{ id: "1", name: "release-notes", description: "", shared: false, editable: true }],
};

test("a sign counts at the start of a line or after a space", () => {
  const at = (text: string) => triggerAt(text, text.length);
  expect(at("one\n/CRM/lo")).toEqual({ sign: "/", query: "CRM/lo", start: 4 });
  expect(at("ask #")).toEqual({ sign: "#", query: "", start: 4 });
  expect([at("and/or"), at("C#"), at("# Title"), at("https://a.example/b")]).toEqual(
    Array(4).fill(undefined),
  );
});

test("only what exists and works is a pick", () => {
  const text = "/crm/look_up, /release-notes. /CRM /CRM/nothing /Down/look_up /Off a/CRM /usr/bin";
  expect(picksIn(text, abilities).map(({ start, end }) => text.slice(start, end))).toEqual([
    "/crm/look_up",
    "/release-notes",
    "/CRM",
  ]);
});

test("a name is found without its spaces, case or accents", () => {
  const names = ["My café", "Cafe guide", "Other"].map((name) => ({ name }));
  expect(matching(names, "cafe").map(({ name }) => name)).toEqual(["Cafe guide", "My café"]);
  expect(matching(names, "mycaf")).toHaveLength(1);
  expect([matching(names, "ther"), matching(names, "#"), triggerAt("PR #4", 5)]).toEqual([[], [], undefined]);
});
