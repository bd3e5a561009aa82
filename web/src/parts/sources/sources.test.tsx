import "@/i18n";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it, vi } from "vitest";
import type { Message, Source } from "@/api/types";
import { Markdown } from "../text/Markdown";
import { SourceLink } from "./SourceLink";
import { documentsOf, pictureOf, sourcesOf } from "./sources";
import { lookUp } from "./thread";

vi.mock("@/api/address", () => ({ addressOf: (path: string) => path }));

const source = (number: number, more?: Partial<Source>): Source => ({ number, title: `S${number}`, ...more });
const answer = (id: string, text: string, ...sources: Source[]) =>
  ({
    id,
    parts: [
      { type: "tool_call", call: { sources } },
      { type: "text", text },
    ],
  }) as Message;

it("gives a number the newest meaning that it had by then", () => {
  const thread = [answer("a", "", source(1)), answer("b", ""), answer("c", "", source(1, { title: "New" }))];
  expect(["a", "b", "c", "x"].map((id) => lookUp(thread, id, 1)?.title)).toEqual([
    "S1",
    "S1",
    "New",
    undefined,
  ]);
});

it("puts what an answer cites first, and each document once", () => {
  const second = answer(
    "b",
    "So [3, 1], not [9].",
    source(2, { documentId: "d" }),
    source(3, { documentId: "d" }),
  );
  const sources = sourcesOf([answer("a", "", source(1)), second], second);
  expect(sources.map(({ number }) => number)).toEqual([3, 1, 2]);
  expect(documentsOf(sources).map(({ number }) => number)).toEqual([3, 1]);
});

it("leaves brackets as they are where there are no sources", () => {
  expect(renderToStaticMarkup(<Markdown text="a[1, 2] b" streaming={false} />)).toContain("<p>a[1, 2] b</p>");
});

it.each(["javascript:alert(1)", "//example.test/x", "/api/auth/logout", "data:text/html,x", ".."])(
  "T4: makes no link and no picture of an imported source with %s",
  (address) => {
    const imported = source(1, { url: address, image: address, documentId: address });
    expect(renderToStaticMarkup(<SourceLink source={imported} />)).toBe("<span></span>");
    expect(pictureOf(imported)).toBeUndefined();
  },
);
