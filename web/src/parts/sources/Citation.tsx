import { use } from "react";
import { onDemand } from "@/lib/onDemand";
import { MessageIdContext } from "../message";
import { citedIn } from "../text/citations";
import { lookUp, ThreadContext } from "./thread";

const Mark = onDemand(
  () => import("./Mark"),
  ({ source }) => `[${source.number}]`,
);

/** Draws [1] or [1, 2] as marks. A number that points nowhere stays text. */
export function Citation({ text }: { text: string }) {
  const messages = use(ThreadContext);
  const messageId = use(MessageIdContext);
  const cited = [...new Set(citedIn(text))].map((number) => ({
    number,
    source: lookUp(messages, messageId, number),
  }));
  if (!cited.some(({ source }) => source)) return text;
  return cited.map(({ number, source }) =>
    source ? <Mark key={number} source={source} messageId={messageId} /> : `[${number}]`,
  );
}
