import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";

export const promptsQuery = queryOptions({
  queryKey: ["prompts"],
  queryFn: () => itemsOf(api.GET("/api/prompts")),
});
