import "katex/dist/katex.min.css";
import katex from "katex";
import { memo } from "react";
import { texOf } from "./lift";

const MAX_SIZE_EM = 20;

export default memo(function Typeset({ source }: { source: string }) {
  const { tex, display } = texOf(source);
  let markup: string;
  try {
    markup = katex.renderToString(tex, { displayMode: display, strict: false, maxSize: MAX_SIZE_EM });
  } catch (error) {
    return <code title={String(error)}>{source}</code>;
  }
  return (
    <span
      // A wide formula scrolls, and arrow keys scroll only what has the focus.
      tabIndex={display ? 0 : undefined}
      className={display ? "relative block overflow-x-auto overflow-y-hidden -outline-offset-2" : undefined}
      // biome-ignore lint/security/noDangerouslySetInnerHtml: KaTeX escapes its input, and makes no links or images unless trusted
      dangerouslySetInnerHTML={{ __html: markup }}
    />
  );
});
