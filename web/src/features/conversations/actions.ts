import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import { toast, toastError } from "@/ui/Toasts";
import { newChatPath } from "../agents/paths";
import { refreshList } from "./list";

export function useRename(id: string) {
  return useMutation({
    mutationFn: (title: string) =>
      unwrap(api.PATCH("/api/conversations/{id}", { ...byId(id), body: { title } })),
    onSuccess: refreshList,
    onError: toastError,
  });
}

/** Gives a function that moves a conversation to the trash and offers Undo. */
export function useTrash(id: string) {
  const { t } = useTranslation();
  const [path, navigate] = useLocation();
  const isOpen = path === `/c/${id}`;

  const restore = async () => {
    await unwrap(api.POST("/api/conversations/{id}/restore", byId(id)));
    if (isOpen) navigate(path);
    await refreshList();
  };
  const trash = async () => {
    // Leaving first spares the reader a glimpse of "Chat not found".
    if (isOpen) navigate(newChatPath);
    await unwrap(api.DELETE("/api/conversations/{id}", byId(id)));
    toast(t("chats.deleted"), { label: t("common.undo"), run: () => restore().catch(toastError) });
    await refreshList();
  };
  return () => trash().catch(toastError);
}
