/** Joins class names, leaving out those that are switched off. */
export function cx(...classes: (string | false | undefined)[]): string {
  return classes.filter(Boolean).join(" ");
}
