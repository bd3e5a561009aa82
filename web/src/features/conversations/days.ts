import { useEffect, useState } from "react";

export const PERIODS = ["today", "yesterday", "week", "older"] as const;

/** Gives the local midnight that starts the day so many days from a moment's. Days are not all 24 hours long. */
function midnight(moment: number, days: number): number {
  const date = new Date(moment);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

export function periodOf(moment: number, now: number): (typeof PERIODS)[number] {
  if (moment >= midnight(now, 0)) return "today";
  if (moment >= midnight(now, -1)) return "yesterday";
  return moment >= midnight(now, -6) ? "week" : "older";
}

/** Gives the start of today, and changes at midnight. */
export function useToday(): number {
  const [today, setToday] = useState(() => midnight(Date.now(), 0));
  useEffect(() => {
    // A timer until midnight would be late by however long the computer sleeps.
    const timer = setInterval(() => setToday(midnight(Date.now(), 0)), 60_000);
    return () => clearInterval(timer);
  }, []);
  return today;
}
