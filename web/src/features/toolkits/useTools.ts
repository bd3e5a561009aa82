import { useQuery } from "@tanstack/react-query";
import { api, byId, itemsOf } from "@/api/client";

/** Asks a saved toolkit for its tools. Nothing is kept, so asking also tests the connection. */
export function useTools(toolkitId: string) {
  return useQuery({
    queryKey: ["tools", toolkitId],
    queryFn: () => itemsOf(api.GET("/api/toolkits/{id}/tools", byId(toolkitId))),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
}
