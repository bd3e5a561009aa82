import type { ReactNode } from "react";

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="divide-y rounded-card border">{children}</ul>;
}

interface RowProps {
  title: string;
  badges?: ReactNode;
  detail: string;
  /** The row's buttons. */
  children?: ReactNode;
}

export function Row({ title, badges, detail, children }: RowProps) {
  return (
    <li className="flex items-center gap-1 py-3 pr-2.5 pl-4">
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="truncate font-medium">{title}</span>
          {badges}
        </div>
        <p className="truncate text-muted text-xs/5">{detail}</p>
      </div>
      {children}
    </li>
  );
}
