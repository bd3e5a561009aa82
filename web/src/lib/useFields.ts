import { type ChangeEvent, useState } from "react";

type TextKey<T> = { [K in keyof T]-?: string extends T[K] ? K : never }[keyof T] & string;

/** Holds a form's values. `bind` gives the props that tie a text field to one of them. */
export function useFields<T extends object>(initial: T) {
  const [values, setValues] = useState(initial);
  const set = (change: Partial<T>) => setValues((old) => ({ ...old, ...change }));
  const bind = (name: TextKey<T>) => ({
    name,
    value: (values[name] ?? "") as string,
    onChange: ({ target: { value } }: ChangeEvent<{ value: string }>) =>
      setValues((old) => ({ ...old, [name]: value })),
  });
  return { values, set, bind };
}

/** Gives the list with the item in it, or without. */
export function toggled<T>(list: T[], item: T, on: boolean): T[] {
  const rest = list.filter((other) => other !== item);
  return on ? [...rest, item] : rest;
}

export type Fields<T extends object> = ReturnType<typeof useFields<T>>;
