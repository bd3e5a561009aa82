import { expect, it } from "vitest";
import { message } from "@/api/fixtures";
import { splitAtPicks } from "./picks";

it("finds whole picks, wherever and however often they stand", () => {
  const picks = [{ text: "/C++" }, { text: "/C++/build" }];
  const asked = message(1, { parts: [{ type: "context", picks }] });
  expect(splitAtPicks("/C++/build, a/C++ /C++/other or /C++.", asked)).toEqual([
    "",
    "/C++/build",
    ", a/C++ /C++/other or ",
    "/C++",
    ".",
  ]);
});
