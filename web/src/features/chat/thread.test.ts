import { describe, expect, it } from "vitest";
import { conversation, message, text, view } from "@/api/fixtures";
import { type OpenThread, reduceThread, shownOf, type ThreadEvent } from "./thread";

const apply = (start: OpenThread, ...events: ThreadEvent[]) =>
  events.reduce(reduceThread, start) as OpenThread;
const ids = (thread: OpenThread) => shownOf(thread).map(({ id }) => id);

describe("a snapshot", () => {
  it("keeps the older pages that lead up to it", () => {
    const fresh = message(3, { parts: [text("fresh")] });
    const after = apply(view([message(1), message(2), message(3)]), {
      type: "snapshot",
      view: view([fresh, message(4)]),
    });
    expect(after.messages).toEqual([message(1), message(2), fresh, message(4)]);
  });

  it("drops older pages that a gap or another branch cuts off", () => {
    const before = view([message(1), message(2)]);
    expect(ids(apply(before, { type: "snapshot", view: view([message(9)]) }))).toEqual(["m9"]);
    const branch = view([message(3, { parentId: "other" })]);
    expect(ids(apply(before, { type: "snapshot", view: branch }))).toEqual(["m3"]);
  });

  it("brings back a conversation that was gone", () => {
    const gone = reduceThread(view([message(1)]), { type: "gone" });
    expect(gone).toBe("gone");
    expect(reduceThread(gone, { type: "snapshot", view: view([message(1)]) })).toEqual(view([message(1)]));
  });
});

describe("a change", () => {
  const queued = message(0, { id: "q", role: "user", status: "queued" });

  it("queues a message once, however often it comes", () => {
    const change: ThreadEvent = { type: "change", messages: [queued] };
    expect(apply(view([message(1)]), change, change)).toEqual(view([message(1)], [queued]));
  });

  it("moves a message from the queue to its depth", () => {
    const taken = { ...queued, status: "completed" as const, depth: 2 };
    const after = apply(view([message(1)], [queued]), { type: "change", messages: [message(3), taken] });
    expect(ids(after)).toEqual(["m1", "q", "m3"]);
    expect(after.queued).toEqual([]);
  });

  it("clears the fields that the server leaves out", () => {
    const after = apply(
      { ...view([]), model: "a/b" },
      { type: "change", conversation: conversation({ title: "New" }) },
    );
    expect(after.title).toBe("New");
    expect(after.model).toBeUndefined();
  });

  it("ignores a message from a page that is not loaded", () => {
    expect(ids(apply(view([message(60)]), { type: "change", messages: [message(2)] }))).toEqual(["m60"]);
  });
});

describe("an edit", () => {
  const edit = (index: number, change: object): ThreadEvent => ({
    type: "edit",
    edit: { messageId: "m2", index, ...change },
  });

  it("adds, appends to and replaces parts", () => {
    const after = apply(
      view([message(1), message(2)]),
      edit(0, { part: { type: "text" } }),
      edit(0, { text: "Hel" }),
      edit(1, { part: text("old") }),
      edit(0, { text: "lo" }),
      edit(1, { part: text("new") }),
    );
    expect(after.messages[1]?.parts).toEqual([text("Hello"), text("new")]);
  });

  it("leaves other messages and parts as the same objects", () => {
    const before = view([message(1), message(2, { parts: [text("a"), text("b")] })]);
    const after = apply(before, edit(1, { text: "c" }));
    expect(after.messages[0]).toBe(before.messages[0]);
    expect(after.messages[1]?.parts[0]).toBe(before.messages[1]?.parts[0]);
    expect(before.messages[1]?.parts[1]).toEqual(text("b"));
  });
});

describe("a page", () => {
  const page = (...depths: number[]): ThreadEvent => ({
    type: "page",
    items: depths.map((depth) => message(depth)),
    marks: {},
  });
  const end = view([message(8), message(9, { parts: [text("live")] })]);

  it("is added once, even if it is fetched twice", () => {
    expect(ids(apply(end, page(6, 7), page(6, 7)))).toEqual(["m6", "m7", "m8", "m9"]);
  });

  it("is shown alone across a gap, and grows both ways until it meets the live end", () => {
    const apart = apply(end, page(3, 4), page(2), page(5), { type: "change", messages: [message(10)] });
    expect(ids(apart)).toEqual(["m2", "m3", "m4", "m5"]);
    const met = apply(apart, page(6, 7, 8, 9));
    expect(met.detached).toBeUndefined();
    expect(met.messages.map(({ depth }) => depth)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(met.messages.at(-2)).toBe(end.messages[1]);
  });

  it("outlasts a snapshot, unless that covers it", () => {
    expect(ids(apply(end, page(1, 2), { type: "snapshot", view: end }))).toEqual(["m1", "m2"]);
    const other = view([message(2, { id: "other" })]);
    expect(ids(apply(end, page(1, 2), { type: "snapshot", view: other }))).toEqual(["m1", "other"]);
    expect(ids(apply(end, page(1, 2), { type: "snapshot", view: view([]) }))).toEqual([]);
  });

  it("keeps its marks when a snapshot replaces those of the newest messages", () => {
    const marked = { ...end, marks: { m1: { pinned: true }, m9: { pinned: true } } };
    expect(apply(marked, { type: "snapshot", view: end }).marks).toEqual({ m1: { pinned: true } });
  });
});
