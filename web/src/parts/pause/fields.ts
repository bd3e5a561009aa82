import { listOf, recordOf } from "@/lib/record";
import { indentJson, isJson } from "../tool-call/json";
import { isSecretName } from "../tool-call/secrets";

/** One property of a JSON Schema, as a form shows it. Whatever its kind, a control holds text. */
export interface Field {
  name: string;
  kind: "text" | "number" | "boolean" | "choice" | "choices" | "json";
  label: string;
  help?: string;
  required: boolean;
  secret: boolean;
  /** Each value is JSON. */
  options: { value: string; label: string }[];
  schema: Record<string, unknown>;
  /** The JSON that it has until it is changed. */
  given?: string;
}

/** The text of the controls that were changed, by name. */
export type Entries = Record<string, string>;

const textOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);

/** Gives the fields of an object's schema. `given` holds the values so far; without it, defaults stand in. */
export function fieldsOf(schema: unknown, given?: Map<string, string>): Field[] {
  const properties = recordOf(recordOf(schema).properties);
  const required = listOf(recordOf(schema).required);
  // What has a value or needs one comes first.
  const names = new Set([
    ...(given?.keys() ?? []),
    ...required.filter((name) => typeof name === "string"),
    ...Object.keys(properties),
  ]);
  return [...names].map((name) => {
    const own = recordOf(properties[name]);
    const value = given ? given.get(name) : JSON.stringify(own.default);
    const options = optionsOf(own.type === "array" ? recordOf(own.items) : own);
    return {
      name,
      kind: kindOf(own, options, value === undefined ? null : JSON.parse(value)),
      label: textOf(own.title) ?? name,
      help: textOf(own.description),
      required: required.includes(name),
      secret: isSecretName(name) || own.format === "password" || own.writeOnly === true,
      options,
      schema: own,
      given: value,
    };
  });
}

/** Reads the three ways in which MCP lists choices: enum, enum with enumNames, and titled constants. */
function optionsOf(schema: Record<string, unknown>): Field["options"] {
  const titled = listOf(schema.oneOf ?? schema.anyOf).map(recordOf);
  const choices =
    titled.length > 0 && titled.every((choice) => "const" in choice)
      ? titled
      : listOf(schema.enum).map((value, index) => ({ const: value, title: listOf(schema.enumNames)[index] }));
  return choices.map((choice) => ({
    value: JSON.stringify(choice.const),
    label: textOf(choice.title) ?? String(choice.const),
  }));
}

/** Picks a control that can show the value, even one that does not fit its schema. */
function kindOf(schema: Record<string, unknown>, options: Field["options"], value: unknown): Field["kind"] {
  const offered = (choice: unknown) => options.some((option) => option.value === JSON.stringify(choice));
  if (options.length > 0) {
    if (schema.type !== "array" && (value === null || offered(value))) return "choice";
    if (schema.type === "array" && (value === null || (Array.isArray(value) && value.every(offered))))
      return "choices";
  }
  const types = [schema.type, ...listOf(schema.anyOf).map((one) => recordOf(one).type)].flat();
  const type = value === null ? types.find((one) => one && one !== "null") : typeof value;
  if (type === "string") return "text";
  if (type === "number" || type === "integer") return "number";
  return type === "boolean" ? "boolean" : "json";
}

/** Gives the text that a field's control shows. */
export function entryOf({ name, kind, given }: Field, entries: Entries): string {
  if (Object.hasOwn(entries, name)) return entries[name] ?? "";
  if (given === undefined || given === "null") return "";
  if (kind === "json") return indentJson(given);
  if (kind === "text") return JSON.parse(given);
  return kind === "choice" ? JSON.stringify(JSON.parse(given)) : given;
}

/** Gives a field's JSON, or nothing if it is to be left out. What was not touched keeps its spelling. */
function jsonOf(field: Field, entries: Entries): string | undefined {
  if (!Object.hasOwn(entries, field.name) && field.given !== undefined) return field.given;
  const entry = entryOf(field, entries);
  if (field.kind === "text") return entry || field.required ? JSON.stringify(entry) : undefined;
  // A number field also takes 007 and .5, which JSON does not.
  if (field.kind === "number" && entry && !isJson(entry)) return String(Number(entry));
  if (entry.trim()) return entry;
  if (field.required && field.kind === "boolean") return "false";
  return field.required && field.kind === "choices" ? "[]" : undefined;
}

/** Gives the form as a JSON object, and the first field that keeps it from being one. */
export function valuesOf(fields: Field[], entries: Entries): { json: string; broken?: Field } {
  const members = fields.flatMap((field) => {
    const json = jsonOf(field, entries);
    return json === undefined ? [] : [{ field, json }];
  });
  return {
    json: `{${members.map(({ field, json }) => `${JSON.stringify(field.name)}:${json}`).join(",")}}`,
    broken: members.find(({ json }) => !isJson(json))?.field,
  };
}
