import { structuredPatch } from "diff";
import { useMemo } from "react";

const GIVE_UP_MS = 1000;
const line = "wrap-anywhere block whitespace-pre-wrap pr-3 pl-7 -indent-4 no-underline";

/** Shows the lines that differ between two texts, with a few around them. */
export function Diff({ from, to }: { from: string; to: string }) {
  const hunks = useMemo(() => {
    const marked = (sign: string, text: string) => text.split("\n").map((each) => sign + each);
    const patch = structuredPatch("", "", from, to, "", "", { context: 2, timeout: GIVE_UP_MS });
    return patch?.hunks ?? [{ newStart: 1, lines: [...marked("-", from), ...marked("+", to)] }];
  }, [from, to]);
  return (
    <div className="mt-2 divide-y overflow-hidden rounded-control border font-mono text-code">
      {hunks.map(({ newStart, lines }) => (
        <div key={newStart} className="py-1">
          {lines.map((text, index) => {
            const Line = { "+": "ins" as const, "-": "del" as const }[text.charAt(0)] ?? "span";
            const tone = { ins: "bg-done/10", del: "bg-failed/10", span: "text-muted" }[Line];
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: a line is its position
              <Line key={index} className={`${line} ${tone}`}>
                {`${text.charAt(0)} ${text.slice(1)}`}
              </Line>
            );
          })}
        </div>
      ))}
    </div>
  );
}
