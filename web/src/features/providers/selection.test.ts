import { expect, it } from "vitest";
import type { Model } from "@/api/types";
import { chosenModels, mainModel, type Selection, withListed, withTyped } from "./selection";

const model = (id: string): Model => ({
  id,
  contextWindow: 8000,
  tools: true,
  vision: false,
  reasoning: false,
});
const many = Array.from({ length: 300 }, (_, i) => model(`m${i}`));
const nothing: Selection = { models: [], chosen: [] };

it("chooses all of a few models, with the recommended one as the main", () => {
  const selection = withListed(nothing, many.slice(0, 3), "m2");
  expect(chosenModels(selection)).toHaveLength(3);
  expect(mainModel(selection)?.id).toBe("m2");
});

it("chooses only the recommended one of many, and lists it first", () => {
  const selection = withListed(nothing, many, "m200");
  expect(selection.chosen).toEqual(["m200"]);
  expect(selection.models[0]?.id).toBe("m200");
});

it("also chooses the first embedding and image model, and tests one that chats", () => {
  const others = (["embedding", "embedding", "image"] as const).map((kind, i) => ({
    ...model(`o${i}`),
    kind,
  }));
  const selection = withListed(nothing, [...many, ...others], "m200");
  expect(selection.models.slice(0, 3).map(({ id }) => id)).toEqual(selection.chosen);
  expect(selection.chosen).toEqual(["m200", "o0", "o2"]);
  expect(mainModel({ models: [...others, ...many], chosen: ["o0", "m1"] })?.id).toBe("m1");
});

it("keeps edited facts and choices when the list is refreshed", () => {
  const edited = { ...model("m1"), contextWindow: 999 };
  expect(chosenModels(withListed({ models: [edited], chosen: ["m1"] }, many, "m0"))).toEqual([edited]);
});

it("adds a typed id once", () => {
  const selection = withTyped(withTyped(nothing, "mine"), "mine");
  expect(chosenModels(selection).map(({ id }) => id)).toEqual(["mine"]);
});
