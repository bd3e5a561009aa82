import { expect, it } from "vitest";
import { message, text } from "@/api/fixtures";
import type { Part } from "@/api/types";
import { textOf, usageOf, wayOn } from "./message";

const step = (model: string, input: number, output: number): Part => ({
  type: "step",
  done: { model, usage: { input, output }, durationMs: 1 },
});
const limit: Part = { type: "notice", notice: { kind: "step_limit", subject: "2" } };

it("sums the tokens and names the model that answered last", () => {
  const parts = [step("a/first", 10, 1), text("Hi"), step("a/second", 20, 2)];
  expect(usageOf(message(2, { parts }))).toEqual({ input: 30, output: 3, model: "a/second" });
});

it("copies text that was cut off only when there is nothing else", () => {
  const cut = text("Hal", { abandoned: true });
  expect(textOf(message(2, { parts: [cut, text("Whole"), { type: "context", text: "Today" }] }))).toBe(
    "Whole",
  );
  expect(textOf(message(2, { parts: [cut] }))).toBe("Hal");
});

it("offers a way on after a failure, a stop or the step limit, until the answer has gone on", () => {
  expect(wayOn(message(2, { status: "failed" }))).toBe("retry");
  expect(wayOn(message(2, { status: "failed", runId: undefined }))).toBeUndefined();
  expect(wayOn(message(2, { status: "interrupted" }))).toBe("continue");
  expect(wayOn(message(2, { parts: [limit] }))).toBe("continue");
  expect(wayOn(message(2, { parts: [limit], status: "running" }))).toBeUndefined();
  expect(wayOn(message(2, { parts: [limit, text("Done")] }))).toBeUndefined();
});
