import i18next from "i18next";

function unit(value: number, name: string, maximumFractionDigits = 0): string {
  return value.toLocaleString(i18next.language, {
    style: "unit",
    unit: name,
    unitDisplay: "narrow",
    maximumFractionDigits,
  });
}

export function formatDuration(ms: number): string {
  if (ms < 9950) return unit(Math.max(ms / 1000, 0.1), "second", 1);
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return unit(seconds, "second");
  return `${unit(Math.floor(seconds / 60), "minute")} ${unit(seconds % 60, "second")}`;
}

/** Gives a short form of a count, such as 1.2K. */
export function formatCount(count: number): string {
  return count.toLocaleString(i18next.language, { notation: "compact" });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return unit(bytes, "byte");
  if (bytes >= 1e9) return unit(bytes / 1e9, "gigabyte", 1);
  return bytes >= 1e6 ? unit(bytes / 1e6, "megabyte", 1) : unit(bytes / 1e3, "kilobyte", 1);
}

export function formatDate(ms: number): string {
  return new Date(ms).toLocaleDateString(i18next.language, { dateStyle: "medium" });
}

/** Gives US dollars, with enough digits to tell one cheap call from another. */
export function formatCost(dollars: number): string {
  const digits = dollars > 0 && dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString(i18next.language, { style: "currency", currency: "USD", ...digits });
}
