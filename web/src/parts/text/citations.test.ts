import { expect, it } from "vitest";
import { citedIn } from "./citations";

it.each([
  ["So [2-4].", [2, 3, 4]],
  ["So [1, 3–4] and [7].", [1, 3, 4, 7]],
  ["Not [0-9], [4-2], [1, 2-99999] or [2024-01-02].", []],
])("reads the ranges in %s", (text, numbers) => {
  expect(citedIn(text)).toEqual(numbers);
});
