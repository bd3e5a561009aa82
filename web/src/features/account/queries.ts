import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";

export const credentialsQuery = queryOptions({
  queryKey: ["credentials"],
  queryFn: () => itemsOf(api.GET("/api/me/credentials")),
});
