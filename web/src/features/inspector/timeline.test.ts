import { expect, it } from "vitest";
import { call, message, text } from "@/api/fixtures";
import type { Part, Step } from "@/api/types";
import { barsOf, entriesOf, totalsOf } from "./timeline";

const took = (startedAt: number, durationMs: number, cost?: number): Step => ({
  model: "a/b",
  usage: { input: 10, output: 2, cachedInput: 4 },
  startedAt,
  durationMs,
  cost,
});
const done = (step: number, of: Step): Part => ({ type: "step", step, done: of });
const retry = (detail: string): Part => ({ type: "notice", notice: { kind: "retry", detail } });

it("lists each attempt once, before the tools that it asked for", () => {
  const parts = [
    text("Half", { step: 1, abandoned: true }),
    retry("cut"),
    retry("busy"),
    { ...call(1), attempt: 2 },
    { ...done(1, took(1, 1)), attempt: 2 },
    text("More", { step: 2 }),
  ];
  expect(entriesOf(message(2, { parts, status: "running" }))).toMatchObject([
    { kind: "failed", cause: "cut" },
    { kind: "failed", cause: "busy" },
    { kind: "answer", running: false },
    { kind: "tool" },
    { kind: "answer", running: true },
  ]);
});

it("leaves the wait for a person out of the bars", () => {
  const parts = [call(1, { startedAt: 9_000_000, durationMs: 300 }), done(1, took(1000, 100))];
  expect([...barsOf(entriesOf(message(2, { parts }))).values()]).toEqual([
    { start: 0, length: 0.25 },
    { start: 0.25, length: 0.75 },
  ]);
});

it("counts a judge, and gives a cost only if every call has one", () => {
  const judged = (cost?: number) => {
    const parts: Part[] = [done(1, took(1, 1, 0.5)), { type: "check", aside: took(2, 1, cost) }];
    return totalsOf(entriesOf(message(2, { parts })));
  };
  expect(judged(0.25)).toEqual({ models: 2, tools: 0, input: 20, output: 4, cached: 8, cost: 0.75 });
  expect(judged().cost).toBeUndefined();
});
