import { useMutation, useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { components } from "@/api/schema";
import { connections } from "@/i18n/en/connections";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { Button, LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toast, toastError } from "@/ui/Toasts";
import { ConnectButton } from "./ConnectButton";
import { integrationsQuery, refreshConnections } from "./queries";

export function IntegrationSettings() {
  const { t } = useTranslation(connections);
  const query = useQuery(integrationsQuery);
  return (
    <Section title={t("settings.integrations")} text={t("integrations.text")}>
      <Loaded query={query}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Plug} title={t("integrations.none")} text={t("integrations.noneText")}>
              <LinkButton to="/settings/toolkits">{t("integrations.toToolkits")}</LinkButton>
            </Empty>
          ) : (
            <Rows>
              {list.map((integration) => (
                <IntegrationRow key={integration.id} {...integration} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}

const colours = { connected: "text-done", expired: "text-waiting", limited: "text-waiting", unconnected: "" };

function IntegrationRow({ id, name, state, connectedAt = 0 }: components["schemas"]["Integration"]) {
  const { t } = useTranslation(connections);
  const disconnect = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/integrations/{id}", byId(id))),
    onSuccess: async () => {
      await refreshConnections();
      toast(t("integrations.disconnected", { name }));
    },
    onError: toastError,
  });
  const badge = (
    <Badge>
      <span className={colours[state]}>{t(`integrations.state.${state}`)}</span>
    </Badge>
  );
  return (
    <Row
      title={name}
      badges={badge}
      detail={t(`integrations.detail.${state}`, { date: formatDate(connectedAt) })}
    >
      {(state === "connected" || state === "limited") && (
        <Button
          small
          variant="ghost"
          aria-label={t("integrations.disconnectNamed", { name })}
          busy={disconnect.isPending}
          onClick={() => disconnect.mutate()}
        >
          {t("integrations.disconnect")}
        </Button>
      )}
      {state !== "connected" && <ConnectButton toolkitId={id} />}
    </Row>
  );
}
