import { useQuery } from "@tanstack/react-query";
import { Unplug } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useLocation, useSearchParams } from "wouter";
import { api, unwrap } from "@/api/client";
import { describeError } from "@/api/error";
import { connections } from "@/i18n/en/connections";
import { LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Spinner } from "@/ui/Spinner";
import { toast } from "@/ui/Toasts";
import { Page } from "../shell/Page";
import { refreshConnections } from "./queries";
import { rememberedPage } from "./way";

/** Hands the server what a service sent the browser back with, and returns to where the user began. */
export default function CallbackPage() {
  const { t } = useTranslation(connections);
  const [, navigate] = useLocation();
  const [params] = useSearchParams();
  const given = (name: string) => params.get(name) ?? "";
  const body = { state: given("state"), code: given("code"), iss: given("iss"), error: given("error") };
  // A query, since the code works once and React may mount this twice.
  const { data, error } = useQuery({
    queryKey: ["callback", body],
    queryFn: () => unwrap(api.POST("/api/integrations/callback", { body })),
    staleTime: "static",
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });

  useEffect(() => {
    if (!data) return;
    refreshConnections();
    toast(t("integrations.connected", { name: data.name }));
    navigate(rememberedPage(), { replace: true });
  }, [data, navigate, t]);

  return (
    <Page title={t("settings.integrations")} quiet>
      {error ? (
        <Empty icon={Unplug} title={t("integrations.failed")} text={describeError(error)}>
          <LinkButton to={rememberedPage()}>{t("integrations.back")}</LinkButton>
        </Empty>
      ) : (
        <p role="status" className="m-auto flex items-center gap-2 text-muted">
          <Spinner />
          {t("integrations.connecting")}
        </p>
      )}
    </Page>
  );
}
