import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";
import type { components } from "@/api/schema";

export type Secret = components["schemas"]["Secret"];

export const secretsQuery = queryOptions({
  queryKey: ["secrets"],
  queryFn: () => itemsOf(api.GET("/api/secrets")),
  staleTime: 0, // saving a toolkit changes what uses them
});
