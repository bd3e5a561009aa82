import { addressOf } from "@/api/address";

export interface ExportChoice {
  format: "json" | "markdown";
  conversationId?: string;
  folderId?: string;
}

/** Gives the address that downloads a chat, a folder or, with neither, everything. */
export function exportAddress(choice: ExportChoice): string {
  const query = new URLSearchParams(Object.entries(choice).filter(([, value]) => value));
  return addressOf(`/api/export?${query}`);
}
