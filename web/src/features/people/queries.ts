import { queryOptions } from "@tanstack/react-query";
import { api, itemsOf } from "@/api/client";

export const usersQuery = queryOptions({
  queryKey: ["users"],
  queryFn: () => itemsOf(api.GET("/api/users")),
});

export const invitationsQuery = queryOptions({
  queryKey: ["invitations"],
  queryFn: () => itemsOf(api.GET("/api/invitations")),
});
