import { expect, it } from "vitest";
import { call, text } from "@/api/fixtures";
import type { Notice, Part } from "@/api/types";
import { isWork, piecesOf } from "./layout";

const notice = (kind: Notice["kind"]): Part => ({ type: "notice", notice: { kind } });

it("gathers the calls of one step and attempt", () => {
  const pieces = piecesOf([call(1), text("between"), call(1), { ...call(1), attempt: 1 }, call(2)]);
  expect(pieces.map((piece) => (piece.kind === "calls" ? piece.parts.length : piece.kind))).toEqual([
    2,
    "text",
    1,
    1,
  ]);
});

it("draws a card in place of a lone call that waits, and keeps what it gives out of the fold", () => {
  const waiting = call(1, { status: "waiting", pause: { id: "p", kind: "question" } });
  expect(piecesOf([waiting]).map(({ kind }) => kind)).toEqual(["pause"]);
  const done = call(1, { replied: { kind: "form", answer: { approved: true } }, files: [{ name: "a.png" }] });
  expect(
    piecesOf([done])
      .filter((piece) => !isWork(piece))
      .map(({ kind }) => kind),
  ).toEqual(["replied", "files"]);
});

it("draws nothing for steps, context and empty parts", () => {
  expect(
    piecesOf([{ type: "step" }, { type: "context", text: "Today" }, { type: "reasoning" }, text("\n")]),
  ).toEqual([]);
});

it.each<[string, Part, boolean]>([
  ["reasoning", { type: "reasoning", text: "Hm" }, true],
  ["a finished call", call(1), true],
  ["a retry", notice("retry"), true],
  ["text that was cut off", text("Half", { abandoned: true }), false],
  ["a call with an unknown outcome", call(1, { status: "unknown" }), false],
  ["a shortened result", call(1, { shown: 100 }), false],
  ["a draft that was sent back", text("TODO", { abandoned: true, redone: true }), true],
  ["a check that failed", { type: "check", check: { status: "failed" } }, false],
  ["a fallback", notice("fallback"), false],
  ["a skipped toolkit", notice("toolkit_skipped"), false],
])("says whether %s folds away", (_, part, folds) => {
  expect(piecesOf([part]).map(isWork)).toEqual([folds]);
});
