import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Credential } from "@/api/types";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { nameBrowser } from "./browser";
import { credentialsQuery } from "./queries";
import { TokenDialog } from "./TokenDialog";

/** The user's API tokens and signed-in browsers, each of which can be revoked. */
export function Credentials() {
  const { t } = useTranslation();
  const credentials = useQuery(credentialsQuery);
  const [creating, setCreating] = useState(false);
  const browsers = (credentials.data ?? [])
    .filter(({ kind }) => kind === "browser")
    .map((browser) => ({ ...browser, name: nameBrowser(browser.name) }));
  const create = (
    <Button icon={Plus} onClick={() => setCreating(true)}>
      {t("account.newToken")}
    </Button>
  );
  return (
    <>
      <Section title={t("account.tokens")} text={t("account.tokensText")} action={create}>
        <Loaded query={credentials}>
          {(list) => <CredentialRows list={list.filter(({ kind }) => kind === "token")} />}
        </Loaded>
      </Section>
      {browsers.length > 0 && (
        <Section title={t("account.browsers")} text={t("account.browsersText")}>
          <CredentialRows list={browsers} />
        </Section>
      )}
      {creating && <TokenDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function CredentialRows({ list }: { list: Credential[] }) {
  const { t } = useTranslation();
  const revoke = async (id: string) => {
    await unwrap(api.DELETE("/api/me/credentials/{id}", byId(id)));
    await refresh(credentialsQuery);
  };
  if (list.length === 0)
    return <p className="rounded-card border border-dashed p-4 text-muted">{t("account.noTokens")}</p>;
  return (
    <Rows>
      {list.map(({ id, kind, name, createdAt, lastUsedAt, current }) => (
        <Row
          key={id}
          title={name}
          badges={current && <Badge>{t("account.thisBrowser")}</Badge>}
          detail={t(lastUsedAt > createdAt ? "account.used" : "account.created", {
            created: formatDate(createdAt),
            used: formatDate(lastUsedAt),
          })}
        >
          {!current && (
            <RemoveButton
              verb={t("common.revoke")}
              name={name}
              consequence={t(`account.revokeText.${kind}`)}
              action={() => revoke(id)}
            />
          )}
        </Row>
      ))}
    </Rows>
  );
}
