import { queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { queryClient } from "@/api/queries";
import { type ImportResult, type Progress, upload } from "./upload";

export type Job =
  | { state: "running"; name: string; progress: Progress; cancel: () => void }
  | { state: "done"; result: ImportResult }
  | { state: "failed"; error: Error }
  | { state: "cancelled" };

// It lies outside the page, so that an import goes on while its owner reads the chats.
const jobQuery = queryOptions<Job>({ queryKey: ["import"], queryFn: skipToken, structuralSharing: false });

export function useImportJob(): Job | undefined {
  return useQuery(jobQuery).data;
}

export async function startImport(file: File) {
  const request = new AbortController();
  const set = (job: Job) => queryClient.setQueryData(jobQuery.queryKey, job);
  const report = (progress: Progress) =>
    set({ state: "running", name: file.name, progress, cancel: () => request.abort() });
  const askFirst = (event: Event) => event.preventDefault();

  addEventListener("beforeunload", askFirst);
  report({ done: 0, total: file.size });
  await upload(file, request.signal, report).then(
    (result) => set({ state: "done", result }),
    (error: Error) => set(request.signal.aborted ? { state: "cancelled" } : { state: "failed", error }),
  );
  removeEventListener("beforeunload", askFirst);
}
