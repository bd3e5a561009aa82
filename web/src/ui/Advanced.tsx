import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

/** Folds away the fields that few people need. They stay part of their form. */
export function Advanced({ label, children }: { label: string; children: ReactNode }) {
  return (
    <details className="group/advanced">
      <summary className="flex w-fit list-none items-center gap-1 rounded-small py-0.5 text-muted hover:text-ink">
        <ChevronRight className="transition-transform group-open/advanced:rotate-90" />
        {label}
      </summary>
      <div className="mt-3 space-y-5">{children}</div>
    </details>
  );
}
