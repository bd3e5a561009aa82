import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text: string;
  /** The buttons that lead on. */
  children?: ReactNode;
}

/** Says why there is nothing here, and what to do next. */
export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-4 py-10 text-center">
      <div className="mb-4 grid size-11 place-items-center rounded-card bg-tint text-muted">
        <Icon className="size-5" />
      </div>
      <h2 className="font-semibold text-base">{title}</h2>
      <p className="wrap-anywhere mt-1.5 text-balance text-muted">{text}</p>
      {children && <div className="mt-5 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
