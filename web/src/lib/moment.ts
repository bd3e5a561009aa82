import i18next from "i18next";

/** Gives a time of day, with as much of its date as differs from today's. */
export function formatMoment(date: Date, now = new Date()): string {
  const today = date.toDateString() === now.toDateString();
  return date.toLocaleString(i18next.language, {
    year: date.getFullYear() === now.getFullYear() ? undefined : "numeric",
    ...(today ? {} : { month: "short", day: "numeric" }),
    hour: "numeric",
    minute: "2-digit",
  });
}
