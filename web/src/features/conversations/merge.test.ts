import { expect, it } from "vitest";
import { conversation } from "@/api/fixtures";
import { mergeConversations } from "./merge";

it("keeps the newest version of each, whichever came first, and sorts by the last message", () => {
  const a1 = conversation({ id: "a", version: 1, updatedAt: 1 });
  const a2 = conversation({ id: "a", version: 2, updatedAt: 9 });
  const b = conversation({ id: "b", updatedAt: 5 });
  expect(mergeConversations([b, a1, a2], { section: "loose" })).toEqual([a2, b]);
  expect(mergeConversations([b, a2, a1], { section: "loose" })).toEqual([a2, b]);
});

it("does not let a stale page bring back a deleted conversation", () => {
  const deleted = conversation({ version: 2, deleted: true });
  expect(mergeConversations([deleted, conversation()], { section: "loose" })).toEqual([]);
  expect(mergeConversations([deleted, conversation({ version: 3 })], { section: "loose" })).toHaveLength(1);
});

it("moves a conversation between sections with its newest version", () => {
  const all = [conversation(), conversation({ version: 2, folderId: "f", pinned: true })];
  expect(mergeConversations(all, { section: "loose" })).toEqual([]);
  expect(mergeConversations(all, { section: "pinned" })).toEqual([all[1]]);
  expect(mergeConversations(all, { folderId: "f" })).toEqual([all[1]]);
  expect(mergeConversations(all, { folderId: "f", agentId: "another" })).toEqual([]);
});

it("leaves out temporary chats, and those of pages that are not loaded", () => {
  const all = [
    conversation({ id: "a", temporary: true, updatedAt: 9 }),
    conversation({ id: "b", updatedAt: 1 }),
  ];
  expect(mergeConversations(all, { section: "loose" }, 5)).toEqual([]);
});
