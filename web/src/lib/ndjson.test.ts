import { expect, it } from "vitest";
import { readLines } from "./ndjson";

it("reads lines that arrive a byte at a time, with or without a last newline", async () => {
  const bytes = new TextEncoder().encode('{"status":"größe"}\n\n{"status":"done"}');
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const byte of bytes) controller.enqueue(Uint8Array.of(byte));
      controller.close();
    },
  });
  const lines = [];
  for await (const line of readLines(stream)) lines.push(line);
  expect(lines).toEqual([{ status: "größe" }, { status: "done" }]);
});
