import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  text?: string;
  action?: ReactNode;
  children: ReactNode;
}

/** A titled part of a page. */
export function Section({ title, text, action, children }: SectionProps) {
  return (
    <section aria-label={title} className="space-y-4">
      <div className="flex items-start justify-between gap-4">
        <div>
          <h2 className="font-semibold text-base">{title}</h2>
          {text && <p className="mt-0.5 text-muted">{text}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
