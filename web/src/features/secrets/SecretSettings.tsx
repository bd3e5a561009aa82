import { useQuery } from "@tanstack/react-query";
import { KeyRound, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { connections } from "@/i18n/en/connections";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { type Secret, secretsQuery } from "./queries";
import { SecretDialog } from "./SecretDialog";

export function SecretSettings() {
  const { t } = useTranslation(connections);
  const query = useQuery(secretsQuery);
  const [editing, setEditing] = useState<{ secret?: Secret }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("secrets.new")}
    </Button>
  );
  return (
    <Section
      title={t("settings.secrets")}
      text={t("secrets.text")}
      action={query.data?.length ? add : undefined}
    >
      <Loaded query={query}>
        {(secrets) =>
          secrets.length === 0 ? (
            <Empty icon={KeyRound} title={t("secrets.none")} text={t("secrets.noneText")}>
              {add}
            </Empty>
          ) : (
            <Rows>
              {secrets.map((secret) => (
                <SecretRow key={secret.id} secret={secret} onEdit={() => setEditing({ secret })} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {editing && <SecretDialog secret={editing.secret} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function SecretRow({ secret: { id, name, server, usedBy }, onEdit }: { secret: Secret; onEdit: () => void }) {
  const { t } = useTranslation(connections);
  const remove = async () => {
    await unwrap(api.DELETE("/api/secrets/{id}", byId(id)));
    await refresh(secretsQuery);
  };
  const use = usedBy.length > 0 ? t("secrets.usedBy", { names: usedBy }) : t("secrets.unused");
  return (
    <Row title={name} detail={t("secrets.detail", { server, use })}>
      <IconButton icon={Pencil} label={t("common.editNamed", { name })} onClick={onEdit} />
      {usedBy.length === 0 && (
        <RemoveButton name={name} consequence={t("secrets.deleteText")} action={remove} />
      )}
    </Row>
  );
}
