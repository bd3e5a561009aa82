import type { ReactNode } from "react";

interface ChoiceProps {
  /** The name of its group, if only one of that may be chosen. */
  radio?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

/** One of the answers on offer, as a box that can be pressed anywhere. Pressing it again takes it back. */
export function Choice({ radio, checked, disabled, onChange, children }: ChoiceProps) {
  return (
    <label className="flex min-w-0 gap-2.5 rounded-control border border-edge bg-raised px-3 py-2 has-enabled:cursor-pointer has-checked:border-accent has-checked:bg-accent-soft has-enabled:not-has-checked:hover:bg-tint">
      <input
        type={radio ? "radio" : "checkbox"}
        name={radio}
        className="mt-0.5 size-4 shrink-0 accent-accent"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
        onClick={() => radio && checked && onChange(false)}
      />
      <span dir="auto" className="wrap-anywhere min-w-0">
        {children}
      </span>
    </label>
  );
}
