/** Gives a JSON value as an object, which is empty if it is anything else. */
export function recordOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : {};
}

/** Gives a JSON value as a list, which is empty if it is anything else. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
