import type { ReactNode } from "react";

export function Badge({ children }: { children: ReactNode }) {
  return (
    <span className="shrink-0 whitespace-nowrap rounded-full border px-2 font-normal text-muted text-xs/5">
      {children}
    </span>
  );
}
