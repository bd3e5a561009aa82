import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { cx } from "@/lib/cx";

export const navItemClasses =
  "flex h-8.5 pointer-coarse:h-10 w-full items-center gap-2.5 rounded-control px-2.5 text-left -outline-offset-2 hover:bg-tint aria-[current=page]:bg-tint";

interface NavLinkProps {
  to: string;
  title?: string;
  className?: string;
  onClick?: () => void;
  children: ReactNode;
}

/** A link in a list of places, marked while it is the current one. */
export function NavLink({ to, className, ...props }: NavLinkProps) {
  const [path] = useLocation();
  return (
    <Link
      to={to}
      aria-current={path === to ? "page" : undefined}
      className={cx(navItemClasses, className)}
      {...props}
    />
  );
}
