import { Download, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import { cx } from "@/lib/cx";
import { Spinner } from "./Spinner";

const base =
  "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap font-medium transition-colors disabled:opacity-45";

const variants = {
  primary: "bg-accent text-on-accent not-disabled:hover:bg-accent/90",
  secondary: "border border-edge bg-raised text-ink not-disabled:hover:bg-tint",
  ghost: "text-muted not-disabled:hover:bg-tint not-disabled:hover:text-ink aria-expanded:bg-tint",
  danger: "bg-failed text-on-accent not-disabled:hover:bg-failed/90",
};

interface Look {
  variant?: keyof typeof variants;
  small?: boolean;
  icon?: LucideIcon;
  className?: string;
}

function classesOf({ variant = "secondary", small, className }: Look): string {
  return cx(
    base,
    variants[variant],
    "rounded-control text-sm",
    small ? "h-8 px-2.5" : "h-9 px-3.5",
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({ variant, small, icon: Icon, className, busy, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={classesOf({ variant, small, className })}
      {...props}
      // A busy button keeps the focus, which a disabled one would drop.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : props.onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({
  to,
  icon: Icon,
  children,
  ...look
}: Look & { to: string; children: ReactNode }) {
  return (
    <Link to={to} className={classesOf(look)}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

/** A link to a file. If the server refuses, the browser says so and the page stays. */
export function DownloadButton({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a href={href} download className={classesOf({})}>
      <Download />
      {children}
    </a>
  );
}

type IconButtonProps = ComponentProps<"button"> &
  Pick<Look, "variant"> & { icon: LucideIcon; label: string; round?: boolean };

export function IconButton({
  icon: Icon,
  label,
  variant = "ghost",
  round,
  className,
  ...props
}: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={cx(
        base,
        variants[variant],
        round ? "size-9 rounded-full" : "size-8 rounded-control",
        className,
      )}
      {...props}
    >
      <Icon />
    </button>
  );
}
