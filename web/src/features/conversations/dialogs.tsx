import { useEffect, useState } from "react";
import type { Conversation, Folder } from "@/api/types";
import { onDemand } from "@/lib/onDemand";

export type Request =
  | { kind: "share" | "info" | "clear"; conversation: Conversation }
  | { kind: "newFolder"; conversation?: Conversation }
  | { kind: "renameFolder" | "deleteFolder"; folder: Folder };

const ListDialog = onDemand(() => import("./ListDialog"));

let show: (request: Request) => void = () => {};

/** Opens a dialog that outlives the menu, and the list entry, that asked for it. */
export const openDialog = (request: Request) => show(request);

export function ListDialogs() {
  const [request, setRequest] = useState<Request>();
  useEffect(() => {
    show = setRequest;
  }, []);
  return request && <ListDialog request={request} onClose={() => setRequest(undefined)} />;
}
