import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf, unwrap } from "@/api/client";

export const credentialsQuery = queryOptions({
  queryKey: ["credentials"],
  queryFn: () => itemsOf(api.GET("/api/me/credentials")),
});

export const preferencesQuery = queryOptions({
  queryKey: ["preferences"],
  queryFn: () => unwrap(api.GET("/api/me/preferences")),
});
