import { queryOptions } from "@tanstack/react-query";
import { api, byId, itemsOf, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Collection } from "@/api/types";

/** How often what is being indexed or crawled is asked about. Nothing is asked at rest. */
export const POLL_MS = 700;

export const isIndexing = ({ queued, ranking, problem }: Collection) =>
  queued > 0 || (ranking === "building" && !problem);

export const collectionsQuery = queryOptions({
  queryKey: ["knowledge", "collections"],
  queryFn: () => itemsOf(api.GET("/api/collections")),
  staleTime: 0,
  refetchInterval: ({ state }) => (state.data?.some(isIndexing) ? 3 * POLL_MS : false),
});

/** Its sites are read first, so that once a crawl shows as ended, its pages are counted. */
export const collectionQuery = (id: string) =>
  queryOptions({
    queryKey: ["knowledge", "collection", id],
    queryFn: async () => {
      const sites = await itemsOf(api.GET("/api/collections/{id}/sites", byId(id)));
      return { ...(await unwrap(api.GET("/api/collections/{id}", byId(id)))), sites };
    },
    staleTime: 0,
    refetchInterval: ({ state: { data, error } }) =>
      !error && data && (isIndexing(data) || data.sites.some(({ crawling }) => crawling)) ? POLL_MS : false,
  });

export const refreshKnowledge = () => refresh({ queryKey: ["knowledge"] });
