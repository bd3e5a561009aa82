import { expect, it } from "vitest";
import { membersOf } from "../tool-call/json";
import { entryOf, fieldsOf, valuesOf } from "./fields";

const schema = {
  required: ["name", "agree"],
  properties: {
    name: { type: "string", title: "Full name" },
    agree: { type: "boolean" },
    seats: { type: "integer", default: 2 },
    note: { anyOf: [{ type: "null" }, { type: "string" }] },
    size: { type: "string", enum: ["s", "l"], enumNames: ["Small", "Large"] },
    pets: { type: "array", items: { anyOf: [{ const: "c", title: "Cat" }] } },
    address: { type: "object" },
  },
};

it("picks a control for each property", () => {
  const fields = fieldsOf(schema);
  expect(fields.map(({ kind }) => kind).join()).toBe("text,boolean,number,text,choice,choices,json");
  expect(fields.flatMap(({ options }) => options.map(({ label }) => label))).toEqual([
    "Small",
    "Large",
    "Cat",
  ]);
});

it("sends defaults and what is required, and leaves out the empty rest", () => {
  const { json } = valuesOf(fieldsOf(schema), { name: 'A "B"', note: "", size: '"l"' });
  expect(JSON.parse(json)).toEqual({ name: 'A "B"', agree: false, seats: 2, size: "l" });
});

it("keeps the exact spelling of arguments that were not edited, and adds no default", () => {
  const given = membersOf(
    '{"id": 12345678901234567890, "address": {"a": [1.10, "},"]}, "name": "A", "agree": true}',
  );
  expect(valuesOf(fieldsOf(schema, given), { name: "B" }).json).toBe(
    '{"id":12345678901234567890,"address":{"a": [1.10, "},"]},"name":"B","agree":true}',
  );
});

it("shows a value that does not fit its schema", () => {
  const [size] = fieldsOf(schema, membersOf('{"size":"xl"}'));
  expect(size && [size.kind, entryOf(size, {})]).toEqual(["text", "xl"]);
});

it("names a field that is not JSON, even one that would make the whole valid", () => {
  expect(valuesOf(fieldsOf(schema), { address: '1,"admin":true' }).broken?.name).toBe("address");
});
