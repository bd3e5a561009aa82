import { useId } from "react";
import { FieldGroup } from "./Field";

interface SegmentsProps<T> {
  label: string;
  help?: string;
  options: { value: T; label: string }[];
  value: T;
  onChange: (value: T) => void;
}

/** A choice of a few short options, side by side. */
export function Segments<T>({ label, help, options, value, onChange }: SegmentsProps<T>) {
  const name = useId();
  return (
    <FieldGroup label={label}>
      <div className="flex gap-0.5 rounded-control bg-tint p-0.5">
        {options.map((option) => (
          <label
            key={option.label}
            className="relative flex h-8 flex-1 items-center justify-center whitespace-nowrap rounded-small border border-transparent px-2 text-muted outline-accent hover:text-ink has-checked:border-edge has-checked:bg-raised has-checked:font-medium has-checked:text-ink has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {help && <p className="text-muted text-xs/5">{help}</p>}
    </FieldGroup>
  );
}
