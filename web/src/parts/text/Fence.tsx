import { use } from "react";
import { onDemand } from "@/lib/onDemand";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { CodeBlock, type Source } from "./CodeBlock";
import { GrowingContext } from "./growing";

const plain = (source: Source) => <CodeBlock {...source} />;
const Diagram = onDemand(() => import("../diagram/Diagram"), plain);
const Preview = onDemand(() => import("../preview/Preview"), plain);

function viewOf({ code, language = "" }: Source) {
  if (/^mermaid$/i.test(language)) return Diagram;
  if (/^(html|svg)$/i.test(language) || (language === "xml" && code.includes("<svg"))) return Preview;
}

/** A fenced block. Once it is whole, a diagram is drawn and a page can be previewed. */
export function Fence(source: Source) {
  const growing = use(GrowingContext);
  const View = viewOf(source);
  if (growing || !View) return plain(source);
  return (
    <ErrorBoundary fallback={plain(source)}>
      <View {...source} />
    </ErrorBoundary>
  );
}
