import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { Checkbox } from "@/ui/Checkbox";
import { toastError } from "@/ui/Toasts";

const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => unwrap(api.GET("/api/settings")),
});

export function Titles() {
  const { t } = useTranslation();
  const settings = useQuery(settingsQuery).data;
  const change = useMutation({
    mutationFn: (byModel: boolean) =>
      unwrap(api.PUT("/api/settings", { body: { titles: byModel ? "model" : "first-message" } })),
    onSuccess: () => refresh(settingsQuery),
    onError: toastError,
  });
  if (!settings || settings.readOnly) return null;
  return (
    <Checkbox
      label={t("models.titles")}
      help={t("models.titlesHelp")}
      checked={change.isPending ? change.variables : settings.titles === "model"}
      onChange={change.mutate}
    />
  );
}
