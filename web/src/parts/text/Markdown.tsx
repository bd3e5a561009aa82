import { memo, useMemo, useRef } from "react";
import ReactMarkdown, { type Options } from "react-markdown";
import { cx } from "@/lib/cx";
import { useThrottled } from "@/lib/useThrottled";
import { liftMath, remarkMath } from "../math/lift";
import { type Block, hasDefinitions, splitBlocks } from "./blocks";
import { remarkBreaks } from "./breaks";
import { remarkCitations } from "./citations";
import { elements } from "./elements";
import { remarkGfm } from "./gfm";
import { GrowingContext } from "./growing";
import { useMender } from "./useMender";

const plugins = [remarkGfm, remarkBreaks, remarkCitations] satisfies Options["remarkPlugins"];

// A block this long is redrawn less often the longer it gets, so its cost a second stays level.
const LONG_BLOCK = 2000;
const CHARACTERS_PER_MS = 30;

interface MarkdownProps {
  text: string;
  streaming: boolean;
  className?: string;
}

/** Renders Markdown block by block, so that new text costs only the block that it lands in. */
export function Markdown({ text, streaming, className }: MarkdownProps) {
  const blocks = useBlocks(text, streaming);
  return (
    <div dir="auto" className={cx("markdown", className)}>
      {blocks.map((block, index) => (
        <BlockView key={block.start} text={block.text} growing={streaming && index === blocks.length - 1} />
      ))}
    </div>
  );
}

function useBlocks(text: string, streaming: boolean): Block[] {
  const last = useRef({ text: "", blocks: [] as Block[] });
  return useMemo(() => {
    if (!streaming && hasDefinitions(text)) return [{ start: 0, text }];
    const blocks = splitBlocks(text, text.startsWith(last.current.text) ? last.current.blocks : []);
    last.current = { text, blocks };
    return blocks;
  }, [text, streaming]);
}

const BlockView = memo(function BlockView({ text, growing }: { text: string; growing: boolean }) {
  const shown = useThrottled(text, growing && text.length > LONG_BLOCK ? text.length / CHARACTERS_PER_MS : 0);
  const mend = useMender(shown, growing);
  return useMemo(() => {
    const { rest, formulas } = liftMath(shown);
    const source = mend ? mend(rest, { linkMode: "text-only", katex: false }) : rest;
    return (
      <GrowingContext value={growing}>
        <ReactMarkdown remarkPlugins={[...plugins, [remarkMath, formulas]]} components={elements}>
          {source}
        </ReactMarkdown>
      </GrowingContext>
    );
  }, [shown, growing, mend]);
});
