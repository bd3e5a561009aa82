import { useEffect } from "react";
import { useSearchParams } from "wouter";
import { useSteady } from "@/lib/useSteady";
import { toastError } from "@/ui/Toasts";

/** Shows the message that the address names in `?m=`, for as long as it is `highlighted`. */
export function useLinkedMessage(show: (messageId: string) => Promise<void>, highlighted?: string) {
  const [search, setSearch] = useSearchParams();
  const linked = search.get("m");

  const open = useSteady(show);
  useEffect(() => {
    if (linked) open(linked).catch(toastError);
  }, [linked, open]);

  // Left in the address, it would switch back to its branch at every reload.
  const forget = useSteady(() => setSearch({}, { replace: true }));
  useEffect(() => {
    if (!highlighted) return;
    return () => {
      if (new URLSearchParams(location.search).get("m") === highlighted) forget();
    };
  }, [highlighted, forget]);
}
