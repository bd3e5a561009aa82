import { onDemand } from "@/lib/onDemand";
import { ErrorBoundary } from "@/ui/ErrorBoundary";

const Typeset = onDemand(
  () => import("./Typeset"),
  ({ source }) => source,
);

/** A formula, given with its delimiters. It shows as written while KaTeX loads, and if it never does. */
export function Formula({ source }: { source: string }) {
  return (
    <ErrorBoundary fallback={source}>
      <Typeset source={source} />
    </ErrorBoundary>
  );
}
