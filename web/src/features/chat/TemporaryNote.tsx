import { useMutation } from "@tanstack/react-query";
import { Timer } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { Button } from "@/ui/Button";
import { toastError } from "@/ui/Toasts";

/** Says what a temporary chat is. Once the chat exists and has an `id`, it offers to keep it. */
export function TemporaryNote({ id }: { id?: string }) {
  const { t } = useTranslation();
  const keep = useMutation({
    mutationFn: (kept: string) =>
      unwrap(api.PATCH("/api/conversations/{id}", { ...byId(kept), body: { temporary: false } })),
    onError: toastError,
  });
  return (
    <div className="flex min-h-8 items-center justify-center gap-2 text-muted text-xs">
      <Timer />
      <p>{t("conversation.temporaryText")}</p>
      {id && (
        <Button small busy={keep.isPending} onClick={() => keep.mutate(id)}>
          {t("conversation.keep")}
        </Button>
      )}
    </div>
  );
}
