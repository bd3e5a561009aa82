import { MutationCache, QueryCache, QueryClient, type QueryKey, queryOptions } from "@tanstack/react-query";
import { api, itemsOf, unwrap } from "./client";
import { hasStatus } from "./error";

function onError(error: Error) {
  if (hasStatus(error, 401)) refresh(sessionQuery);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing about reaching it.
    queries: { networkMode: "always", retry: false, staleTime: 10_000 },
    mutations: { networkMode: "always" },
  },
});

/** Fetches queries again, and resolves when those on screen have their new data. */
export async function refresh(...queries: { queryKey: QueryKey }[]) {
  await Promise.all(queries.map(({ queryKey }) => queryClient.invalidateQueries({ queryKey })));
}

// The queries that several features share. A feature keeps its own beside it.

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/auth/session")),
});

export const agentsQuery = queryOptions({
  queryKey: ["agents"],
  queryFn: () => itemsOf(api.GET("/api/agents")),
});

export const modelsQuery = queryOptions({
  queryKey: ["models"],
  queryFn: () => itemsOf(api.GET("/api/models")),
});

export const toolkitsQuery = queryOptions({
  queryKey: ["toolkits"],
  queryFn: () => itemsOf(api.GET("/api/toolkits")),
});
