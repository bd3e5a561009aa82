import type { ReactNode } from "react";
import { cx } from "@/lib/cx";
import { useTitle } from "@/lib/useTitle";
import { Logo } from "./Logo";

interface SoloPageProps {
  title: string;
  text?: string;
  wide?: boolean;
  children?: ReactNode;
}

/** A page with one job and no sidebar, such as signing in. */
export function SoloPage({ title, text, wide, children }: SoloPageProps) {
  useTitle(title);
  return (
    <main className={cx("mx-auto px-5 pb-12", wide ? "max-w-xl pt-[8dvh]" : "max-w-sm pt-[14dvh]")}>
      <Logo size={36} />
      <h1 className="mt-5 font-semibold text-2xl tracking-tight">{title}</h1>
      {text && <p className="wrap-anywhere mt-2 text-muted text-sm/6">{text}</p>}
      <div className="mt-7">{children}</div>
    </main>
  );
}
