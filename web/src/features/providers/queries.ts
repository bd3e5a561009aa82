import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";

export const presetsQuery = queryOptions({
  queryKey: ["presets"],
  queryFn: () => itemsOf(api.GET("/api/provider-presets")),
});

export const jobsQuery = queryOptions({
  queryKey: ["model-jobs"],
  queryFn: () => itemsOf(api.GET("/api/model-jobs")),
});

export const providersQuery = queryOptions({
  queryKey: ["providers"],
  queryFn: () => itemsOf(api.GET("/api/providers")),
});
