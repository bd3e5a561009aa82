import { useQuery } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";

/** Asks a saved toolkit for its tools. With `check`, it also contacts an API or a database. */
export function useTools(id: string, check = false) {
  return useQuery({
    queryKey: ["tools", id, check],
    queryFn: () =>
      itemsOf(api.GET("/api/toolkits/{id}/tools", { params: { path: { id }, query: { check } } })),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
}
