import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, use, useId } from "react";
import { fieldError } from "@/api/error";
import { cx } from "@/lib/cx";
import { FormErrorContext } from "./Form";

// 16 px on phones, where anything smaller makes the browser zoom in.
export const controlClasses =
  "w-full min-w-0 rounded-control border border-edge bg-raised px-3 text-base -outline-offset-1 disabled:opacity-60 aria-invalid:border-failed aria-invalid:outline-failed sm:text-sm";

interface Labelled {
  label: string;
  /** The field's name in the request, by which the server's errors find it. */
  name: string;
  help?: ReactNode;
}

interface ControlProps {
  id: string;
  name: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

function Field({ label, name, help, children }: Labelled & { children: (props: ControlProps) => ReactNode }) {
  const id = useId();
  const error = fieldError(use(FormErrorContext), name);
  const remark = error ?? help;
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({
        id,
        name,
        "aria-invalid": Boolean(error),
        "aria-describedby": remark ? `${id}-remark` : undefined,
      })}
      {remark && (
        <p
          id={`${id}-remark`}
          className={cx("wrap-anywhere text-xs/5", error ? "text-failed" : "text-muted")}
        >
          {remark}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, name, help, ...props }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} name={name} help={help}>
      {(control) => <input className={cx(controlClasses, "h-9")} {...control} {...props} />}
    </Field>
  );
}

export function TextArea({
  label,
  name,
  help,
  code,
  ...props
}: Labelled & ComponentProps<"textarea"> & { code?: boolean }) {
  return (
    <Field label={label} name={name} help={help}>
      {(control) => (
        <textarea
          className={cx(controlClasses, "block py-2", code && "font-mono")}
          spellCheck={code ? false : undefined}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export function SelectField({ label, name, help, ...props }: Labelled & ComponentProps<"select">) {
  return (
    <Field label={label} name={name} help={help}>
      {(control) => (
        <div className="relative">
          <select
            className={cx(controlClasses, "h-9 appearance-none truncate pr-9")}
            {...control}
            {...props}
          />
          <ChevronDown className="pointer-events-none absolute top-2.5 right-3 text-muted" />
        </div>
      )}
    </Field>
  );
}

type NumberFieldProps = Labelled &
  Omit<ComponentProps<"input">, "value" | "onChange"> & {
    value?: number;
    onChange: (value: number | undefined) => void;
  };

/** The input keeps its own text, so that "0." and an empty field can be typed on the way to a number. */
export function NumberField({ value, onChange, ...props }: NumberFieldProps) {
  return (
    <TextField
      type="number"
      defaultValue={value}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
      {...props}
    />
  );
}

/** A label and a line of help for several controls. */
export function FieldGroup({ label, help, children }: Omit<Labelled, "name"> & { children: ReactNode }) {
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 font-medium">{label}</legend>
      {help && <p className="text-muted text-xs/5">{help}</p>}
      {children}
    </fieldset>
  );
}
