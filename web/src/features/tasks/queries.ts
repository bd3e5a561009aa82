import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Task } from "@/api/types";

const lists = { queryKey: ["tasks"] };

export interface Filter {
  status?: Task["status"] | "active";
  mine: boolean;
}

export function useTasks(filter: Filter) {
  const pages = useInfiniteQuery({
    queryKey: [...lists.queryKey, filter],
    queryFn: ({ pageParam }) =>
      unwrap(api.GET("/api/tasks", { params: { query: { ...filter, cursor: pageParam } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next || undefined,
    placeholderData: keepPreviousData,
    // An agent may have added one a moment ago.
    staleTime: 0,
  });
  return { pages, items: pages.data?.pages.flatMap((page) => page.items) };
}

export type Tasks = ReturnType<typeof useTasks>;

export type TaskFields = Pick<Task, "title" | "description" | "priority" | "due" | "assigneeId" | "status">;

export async function createTask(body: TaskFields) {
  await unwrap(api.POST("/api/tasks", { body }));
  await refresh(lists);
}

export async function changeTask(id: string, body: Partial<TaskFields>) {
  await unwrap(api.PATCH("/api/tasks/{id}", { ...byId(id), body }));
  await refresh(lists);
}

export async function deleteTask(id: string) {
  await unwrap(api.DELETE("/api/tasks/{id}", byId(id)));
  await refresh(lists);
}
