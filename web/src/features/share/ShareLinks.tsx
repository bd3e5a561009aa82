import { queryOptions, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Share } from "@/api/types";
import { formatDate } from "@/lib/format";
import { CopyButton } from "@/ui/CopyButton";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";

export const sharesQuery = (id: string) =>
  queryOptions({
    queryKey: ["shares", id],
    queryFn: () => unwrap(api.GET("/api/conversations/{id}/shares", byId(id))),
    staleTime: 0,
  });

export const linkTo = ({ id }: Share, baseUrl?: string) =>
  baseUrl ? `${baseUrl.replace(/\/$/, "")}/s/${id}` : addressOf(`/s/${id}`);

/** The links that a chat has already. */
export function ShareLinks({ id }: { id: string }) {
  const { t } = useTranslation();
  const shares = useQuery(sharesQuery(id)).data;
  if (!shares?.items.length) return null;

  const detailOf = ({ messageCount, createdAt, expiresAt }: Share) =>
    [
      formatDate(createdAt),
      t("chats.messageCount", { count: messageCount }),
      expiresAt &&
        (expiresAt < Date.now() ? t("share.expired") : t("share.expiresOn", { date: formatDate(expiresAt) })),
    ]
      .filter(Boolean)
      .join(" · ");
  return (
    <Section title={t("share.links")}>
      <Rows>
        {shares.items.map((share) => (
          <Row key={share.id} title={t(`share.audiences.${share.audience}`)} detail={detailOf(share)}>
            <CopyButton text={linkTo(share, shares.baseUrl)} label={t("share.copy")} />
            <RemoveButton
              verb={t("common.revoke")}
              name={t("share.thisLink")}
              consequence={t("share.revokeText")}
              action={() =>
                unwrap(api.DELETE("/api/shares/{id}", byId(share.id))).then(() => refresh(sharesQuery(id)))
              }
            />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
