import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Rules } from "@/api/types";

const load = async (): Promise<Rules> => ({ overrides: [], ...(await unwrap(api.GET("/api/rules"))) });

export const rulesQuery = queryOptions({ queryKey: ["rules"], queryFn: load });

export const levels = ["read", "write", "destructive"] as const;

/** Puts `next` in the place of `old`. Without `old` it adds, and without `next` it deletes. */
export async function replace<List extends keyof Rules>(
  list: List,
  old?: Rules[List][number],
  next?: Rules[List][number],
) {
  // The server takes all of them at once, so they are read first: another admin's change must not be undone.
  const current = await load();
  const items: Rules[List][number][] = current[list];
  const at = items.findIndex((item) => JSON.stringify(item) === JSON.stringify(old));
  const changed = items.toSpliced(at < 0 ? items.length : at, 1, ...(next ? [next] : []));
  await unwrap(api.PUT("/api/rules", { body: { ...current, [list]: changed } }));
  await refresh(rulesQuery);
}
