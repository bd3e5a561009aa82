import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { components } from "@/api/schema";
import type { Conversation } from "@/api/types";
import { toast, toastError } from "@/ui/Toasts";
import { newChatPath } from "../agents/paths";
import { noteListed, refreshList } from "./list";

export type Update = components["schemas"]["Update"];

export async function update(id: string, body: Update) {
  noteListed(await unwrap(api.PATCH("/api/conversations/{id}", { ...byId(id), body })));
}

export async function restore(id: string) {
  await unwrap(api.POST("/api/conversations/{id}/restore", byId(id)));
  await refreshList();
}

/** Gives a function that moves a conversation to the trash and offers Undo. */
export function useTrash({ id, temporary }: Conversation) {
  const { t } = useTranslation();
  const [path, navigate] = useLocation();
  const isOpen = path === `/c/${id}`;

  const undo = async () => {
    await restore(id);
    if (isOpen) navigate(path);
  };
  const trash = async () => {
    // Leaving first spares the reader a glimpse of "Chat not found".
    if (isOpen) navigate(newChatPath);
    await unwrap(api.DELETE("/api/conversations/{id}", byId(id)));
    const action = { label: t("common.undo"), run: () => undo().catch(toastError) };
    toast(t("chats.deleted"), temporary ? undefined : action);
    await refreshList();
  };
  return () => trash().catch(toastError);
}
