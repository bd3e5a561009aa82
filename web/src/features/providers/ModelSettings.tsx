import { useMutation, useQuery } from "@tanstack/react-query";
import { Cpu, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { modelsQuery, refresh } from "@/api/queries";
import type { Provider } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toastError } from "@/ui/Toasts";
import { TitlesSwitch } from "../settings/ServerSwitches";
import { ModelJobs } from "./ModelJobs";
import { ModelSelect } from "./ModelSelect";
import { ProviderEditor } from "./ProviderEditor";
import { jobsQuery, providersQuery } from "./queries";

export function ModelSettings() {
  const { t } = useTranslation();
  const providers = useQuery(providersQuery);
  const [editing, setEditing] = useState<{ provider?: Provider }>();
  const close = () => setEditing(undefined);
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("models.add")}
    </Button>
  );
  return (
    <>
      <Section title={t("models.providers")} text={t("models.providersText")} action={add}>
        <Loaded query={providers}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={Cpu} title={t("models.noProviders")} text={t("models.noProvidersText")} />
            ) : (
              <Rows>
                {list.map((provider) => (
                  <ProviderRow
                    key={provider.id}
                    provider={provider}
                    onEdit={() => setEditing({ provider })}
                  />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Section>
      <DefaultModel />
      <TitlesSwitch />
      {Boolean(providers.data?.length) && <ModelJobs />}
      {editing && (
        <Dialog
          title={editing.provider ? t("common.editNamed", { name: editing.provider.name }) : t("models.add")}
          onClose={close}
        >
          <ProviderEditor provider={editing.provider} saveLabel={t("common.save")} onSaved={close} />
        </Dialog>
      )}
    </>
  );
}

function ProviderRow({ provider, onEdit }: { provider: Provider; onEdit: () => void }) {
  const { t } = useTranslation();
  const { id, name, models, readOnly } = provider;
  const remove = async () => {
    await unwrap(api.DELETE("/api/providers/{id}", byId(id)));
    await refresh(providersQuery, modelsQuery, jobsQuery);
  };
  return (
    <Row
      title={name}
      badges={readOnly && <Badge>{t("common.fromConfig")}</Badge>}
      detail={models.map((model) => model.name || model.id).join(", ")}
    >
      {!readOnly && (
        <>
          <IconButton icon={Pencil} label={t("common.editNamed", { name })} onClick={onEdit} />
          <RemoveButton name={name} consequence={t("models.deleteText")} action={remove} />
        </>
      )}
    </Row>
  );
}

function DefaultModel() {
  const { t } = useTranslation();
  const current = useQuery(modelsQuery).data?.find((model) => model.default);
  const change = useMutation({
    mutationFn: (ref: string) => unwrap(api.PUT("/api/models/default", { body: { ref } })),
    onSuccess: () => refresh(modelsQuery, jobsQuery),
    onError: toastError,
  });
  if (!current) return null;
  return (
    <ModelSelect
      label={t("models.default")}
      help={t("models.defaultHelp")}
      name="ref"
      value={change.isPending ? change.variables : current.ref}
      onChange={(event) => change.mutate(event.target.value)}
    />
  );
}
