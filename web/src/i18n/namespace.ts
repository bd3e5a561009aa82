import i18next from "i18next";

/** The strings that load with the screens that use them. Each of their files adds itself here. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Namespaces {}

/**
 * Adds strings that the shell does not carry, and gives the name to pass to
 * useTranslation. That `t` knows the shell's strings too.
 */
export function namespace<Name extends keyof Namespaces>(name: Name, strings: Namespaces[Name]): Name {
  i18next.addResourceBundle("en", name, strings);
  return name;
}
