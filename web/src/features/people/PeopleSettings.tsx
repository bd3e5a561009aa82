import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { ErrorNote } from "@/ui/Note";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { PublicSharesSwitch } from "../settings/ServerSwitches";
import { InviteDialog } from "./InviteDialog";
import { invitationsQuery, usersQuery } from "./queries";

export function PeopleSettings() {
  const { t } = useTranslation();
  const users = useQuery(usersQuery);
  const invitations = useQuery(invitationsQuery);
  const [inviting, setInviting] = useState(false);

  const adminBadge = <Badge>{t("people.admin")}</Badge>;
  const revoke = async (id: string) => {
    await unwrap(api.DELETE("/api/invitations/{id}", byId(id)));
    await refresh(invitationsQuery);
  };
  const invite = (
    <Button icon={Plus} onClick={() => setInviting(true)}>
      {t("people.invite")}
    </Button>
  );
  return (
    <>
      <Section title={t("settings.people")} text={t("people.text")} action={invite}>
        <Loaded query={users}>
          {(list) => (
            <Rows>
              {list.map(({ id, name, email, admin }) => (
                <Row key={id} title={name} badges={admin && adminBadge} detail={email} />
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      <ErrorNote error={invitations.error} onRetry={invitations.refetch} />
      {Boolean(invitations.data?.length) && (
        <Section title={t("people.invitations")}>
          <Rows>
            {invitations.data?.map(({ id, email, admin, expiresAt }) => (
              <Row
                key={id}
                title={email}
                badges={admin && adminBadge}
                detail={t("people.expires", { date: formatDate(expiresAt) })}
              >
                <RemoveButton
                  verb={t("common.revoke")}
                  name={email}
                  consequence={t("people.revokeText")}
                  action={() => revoke(id)}
                />
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <PublicSharesSwitch />
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
