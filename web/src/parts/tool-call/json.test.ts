import { expect, it } from "vitest";
import { indentJson } from "./json";

it("lays JSON out as JSON.stringify would", () => {
  const value = { a: [1, { b: null }], empty: {}, none: [], text: 'x, "y": {z} \\' };
  expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
});

it("keeps big numbers, spellings and repeated keys", () => {
  expect(indentJson('{"id":12345678901234567890,"id":1.10}')).toBe(
    '{\n  "id": 12345678901234567890,\n  "id": 1.10\n}',
  );
});

it("shows arguments that are still arriving", () => {
  expect(indentJson('{"path": "a, b')).toBe('{\n  "path": "a, b');
});

it("spells out characters that could hide or reorder text, without changing the value", () => {
  const text = JSON.stringify({ file: "a\u202etxt.exe\u{e0041}" });
  expect(indentJson(text)).toContain("a\\u202etxt.exe\\udb40\\udc41");
  expect(JSON.parse(indentJson(text))).toEqual(JSON.parse(text));
});

it("leaves alone what is not JSON", () => {
  expect(indentJson("not, json: at all")).toBe("not, json: at all");
});
