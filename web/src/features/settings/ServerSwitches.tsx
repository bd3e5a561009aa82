import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { components } from "@/api/schema";
import { Checkbox } from "@/ui/Checkbox";
import { toastError } from "@/ui/Toasts";

const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => unwrap(api.GET("/api/settings")),
});

/** Gives the server's settings, with a change that is on its way already in them. */
function useServerSettings() {
  const stored = useQuery(settingsQuery).data;
  const change = useMutation({
    mutationFn: (body: components["schemas"]["SettingsChange"]) => unwrap(api.PUT("/api/settings", { body })),
    onSuccess: () => refresh(settingsQuery),
    onError: toastError,
  });
  return {
    settings: stored && { ...stored, ...(change.isPending && change.variables) },
    change: change.mutate,
  };
}

export function TitlesSwitch() {
  const { t } = useTranslation();
  const { settings, change } = useServerSettings();
  if (!settings || settings.readOnly) return null;
  return (
    <Checkbox
      label={t("models.titles")}
      help={t("models.titlesHelp")}
      checked={settings.titles === "model"}
      onChange={(on) => change({ titles: on ? "model" : "first-message" })}
    />
  );
}

export function PublicSharesSwitch() {
  const { t } = useTranslation();
  const { settings, change } = useServerSettings();
  if (!settings) return null;
  return (
    <Checkbox
      label={t("share.allowPublic")}
      help={t("share.allowPublicHelp")}
      checked={settings.publicShares}
      onChange={(publicShares) => change({ publicShares })}
    />
  );
}
