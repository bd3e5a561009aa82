import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";
import { refresh } from "@/api/queries";

export const ATTACHMENTS = "attachments";
export const DEFAULT_BUCKET = "files";

export const bucketsQuery = queryOptions({
  queryKey: ["files", "buckets"],
  queryFn: () => itemsOf(api.GET("/api/buckets")),
});

export const refreshFiles = () => refresh({ queryKey: ["files"] });
