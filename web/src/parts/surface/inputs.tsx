import { createComponentImplementation } from "@a2ui/react/v0_9";
import {
  CheckBoxApi,
  ChoicePickerApi,
  DateTimeInputApi,
  SliderApi,
  TextFieldApi,
} from "@a2ui/web_core/v0_9/basic_catalog";
import { type ReactNode, use, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { cx } from "@/lib/cx";
import { listOf } from "@/lib/record";
import { toggled } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { Choice } from "@/ui/Choice";
import { controlClasses, FieldGroup, TextField as OurTextField, TextArea } from "@/ui/Field";
import { ModeContext } from "./mode";
import { fits } from "./pattern";

interface InputProps {
  of: { weight?: number; validationErrors?: string[] };
  problem?: string | false;
  children: ReactNode;
}

/** Locks a control of a surface that is only shown, and says what is wrong once it has been left. */
function Input({ of, problem = false, children }: InputProps) {
  const shown = use(ModeContext) === "shown";
  const [visited, setVisited] = useState(false);
  const error = visited && (of.validationErrors?.[0] ?? problem);
  return (
    <fieldset
      disabled={shown}
      className="min-w-40 space-y-1.5"
      style={{ flexGrow: of.weight }}
      onBlur={() => setVisited(true)}
    >
      {children}
      {error && (
        <p role="alert" className="text-failed text-xs/5">
          {error}
        </p>
      )}
    </fieldset>
  );
}

const inputTypes = { shortText: "text", longText: "text", number: "number", obscured: "password" };

export const TextField = createComponentImplementation(TextFieldApi, function TextFieldView({ props }) {
  const { t } = useTranslation(control);
  const value = String(props.value ?? "");
  const bound = {
    label: String(props.label),
    name: useId(),
    value,
    onChange: ({ target }: { target: { value: string } }) => props.setValue(target.value),
  };
  return (
    <Input
      of={props}
      problem={value !== "" && !fits(props.validationRegexp ?? "", value) && t("surface.format")}
    >
      {props.variant === "longText" ? (
        <TextArea {...bound} rows={3} />
      ) : (
        <OurTextField
          {...bound}
          type={inputTypes[props.variant ?? "shortText"]}
          step="any"
          autoComplete="off"
        />
      )}
    </Input>
  );
});

export const CheckBox = createComponentImplementation(CheckBoxApi, ({ props }) => (
  <Input of={props}>
    <Checkbox label={String(props.label)} checked={Boolean(props.value)} onChange={props.setValue} />
  </Input>
));

export const ChoicePicker = createComponentImplementation(
  ChoicePickerApi,
  function ChoicePickerView({ props }) {
    const { t } = useTranslation(control);
    const group = useId();
    const [filter, setFilter] = useState("");
    const several = props.variant === "multipleSelection";
    // Models often give a single choice as a string.
    const chosen = listOf([props.value].flat())
      .filter((value) => typeof value === "string" && value)
      .map(String);
    const options = props.options.filter(({ label }) =>
      String(label).toLowerCase().includes(filter.toLowerCase()),
    );
    return (
      <Input of={props}>
        <FieldGroup label={String(props.label ?? t("pause.choose"))}>
          {props.filterable && (
            <input
              type="search"
              aria-label={t("surface.filter")}
              placeholder={t("surface.filter")}
              className={cx(controlClasses, "h-9")}
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
            />
          )}
          <div className={cx("flex gap-1.5", props.displayStyle === "chips" ? "flex-wrap" : "flex-col")}>
            {options.map(({ label, value }) => (
              <Choice
                key={value}
                radio={several ? undefined : group}
                checked={chosen.includes(value)}
                onChange={(on) => props.setValue(toggled(several ? chosen : [], value, on))}
              >
                {String(label)}
              </Choice>
            ))}
          </div>
        </FieldGroup>
      </Input>
    );
  },
);

export const Slider = createComponentImplementation(SliderApi, function SliderView({ props }) {
  const { t, i18n } = useTranslation(control);
  const id = useId();
  const { min = 0, max } = props;
  const value = Number(props.value ?? min);
  return (
    <Input of={props}>
      <div className="flex justify-between gap-3">
        <label htmlFor={id} className="font-medium">
          {String(props.label ?? t("surface.value"))}
        </label>
        <span className="text-muted tabular-nums">{value.toLocaleString(i18n.language)}</span>
      </div>
      <input
        id={id}
        type="range"
        className="block h-6 w-full accent-accent"
        min={min}
        max={max}
        step={max - min > 1 ? 1 : 0.01}
        value={value}
        onChange={({ target }) => props.setValue(target.valueAsNumber)}
      />
    </Input>
  );
});

// Where each kind of input finds its value in an ISO 8601 date, time or both.
const momentParts = { date: /^\d{4}-\d\d-\d\d/, time: /\d\d:\d\d/, "datetime-local": /^.{10}T\d\d:\d\d/ };

export const DateTimeInput = createComponentImplementation(
  DateTimeInputApi,
  function DateTimeView({ props }) {
    const { t } = useTranslation(control);
    const type = props.enableTime ? (props.enableDate ? "datetime-local" : "time") : "date";
    const partOf = (moment: unknown) => momentParts[type].exec(String(moment))?.[0];
    return (
      <Input of={props}>
        <OurTextField
          label={String(props.label ?? t("surface.when"))}
          name={useId()}
          type={type}
          min={partOf(props.min)}
          max={partOf(props.max)}
          value={partOf(props.value) ?? ""}
          onChange={({ target }) => props.setValue(target.value)}
        />
      </Input>
    );
  },
);
