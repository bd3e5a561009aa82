import { useQuery } from "@tanstack/react-query";
import { modelsQuery } from "@/api/queries";

/** Gives a function that names a provider/model reference, even one that is no longer connected. */
export function useModelName() {
  // Every answer asks, and scrolling one into view is no reason to fetch.
  const models = useQuery({ ...modelsQuery, refetchOnMount: false }).data;
  return (ref: string) => models?.find((model) => model.ref === ref)?.name ?? ref.slice(ref.indexOf("/") + 1);
}
