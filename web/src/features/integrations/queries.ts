import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";
import { refresh } from "@/api/queries";

export const integrationsQuery = queryOptions({
  queryKey: ["integrations"],
  queryFn: () => itemsOf(api.GET("/api/integrations")),
  staleTime: 0,
});

/** Fetches again whatever depends on the user's connections. */
export function refreshConnections() {
  return refresh(integrationsQuery, { queryKey: ["abilities"] }, { queryKey: ["tools"] });
}
