import { api, byId, unwrap } from "@/api/client";
import type { paths } from "@/api/schema";

type Body = paths["/api/conversations/{id}/messages"]["post"]["requestBody"]["content"]["application/json"];

export function postMessage(conversationId: string, message: Omit<Body, "timeZone">) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const body = { ...message, text: message.text.trimEnd(), timeZone };
  return unwrap(api.POST("/api/conversations/{id}/messages", { ...byId(conversationId), body }));
}
