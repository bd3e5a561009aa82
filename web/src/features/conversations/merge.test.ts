import { expect, it } from "vitest";
import { conversation } from "@/api/fixtures";
import { mergeConversations } from "./merge";

it("keeps the newest version of each, whichever came first, and sorts by the last message", () => {
  const a1 = conversation({ id: "a", version: 1, updatedAt: 1 });
  const a2 = conversation({ id: "a", version: 2, updatedAt: 9 });
  const b = conversation({ id: "b", updatedAt: 5 });
  expect(mergeConversations([b, a1, a2])).toEqual([a2, b]);
  expect(mergeConversations([b, a2, a1])).toEqual([a2, b]);
});

it("does not let a stale page bring back a deleted conversation", () => {
  const deleted = conversation({ version: 2, deleted: true });
  expect(mergeConversations([deleted, conversation()])).toEqual([]);
  expect(mergeConversations([deleted, conversation({ version: 3 })])).toHaveLength(1);
});
