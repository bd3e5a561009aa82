import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Plus, Search, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, itemsOf, unwrap } from "@/api/client";
import { agentsQuery, modelsQuery } from "@/api/queries";
import { cx } from "@/lib/cx";
import { useThrottled } from "@/lib/useThrottled";
import { Button, LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { controlClasses } from "@/ui/Field";
import { ErrorNote } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { NoModel } from "../providers/NoModel";
import { DocumentPage } from "../shell/Page";
import { AgentCards } from "./AgentCards";

/** With fewer, all are in sight, and a list of the recent ones would only repeat them. */
const MANY = 5;

export function Catalog() {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const q = useThrottled(typed.trim(), 150);
  const pages = useInfiniteQuery({
    queryKey: [...agentsQuery.queryKey, { q }],
    queryFn: ({ pageParam: cursor, signal }) =>
      unwrap(api.GET("/api/catalog", { params: { query: { q, cursor } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next || undefined,
    placeholderData: keepPreviousData,
  });
  const recent = useQuery({
    queryKey: [...agentsQuery.queryKey, { recent: true }],
    queryFn: () => itemsOf(api.GET("/api/catalog", { params: { query: { recent: true } } })),
    staleTime: 0,
  });
  const unlisted = useQuery(agentsQuery).data?.filter(
    (agent) => agent.editable && (agent.status === "draft" || agent.primary === false),
  );
  const models = useQuery(modelsQuery);
  const found = pages.data?.pages.flatMap(({ items }) => items);
  const shownRecent = !q && found && found.length >= MANY ? (recent.data ?? []) : [];

  const create = (
    <LinkButton to="/agents/new" icon={Plus}>
      {t("agents.new")}
    </LinkButton>
  );
  return (
    <DocumentPage title={t("agents.title")} action={create}>
      <div className="relative">
        <Search className="pointer-events-none absolute top-2.5 left-3 text-muted" />
        <input
          type="search"
          aria-label={t("agents.search")}
          placeholder={t("agents.search")}
          maxLength={200}
          className={cx(controlClasses, "h-9 pl-9")}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      <ErrorNote error={pages.error} onRetry={pages.refetch} />
      {pages.isPending || recent.isPending ? (
        <Skeleton />
      ) : (
        <>
          <AgentCards label={t("agents.recent")} titled agents={shownRecent} />
          <AgentCards label={t("agents.all")} titled={shownRecent.length > 0} agents={found ?? []} />
        </>
      )}
      {found?.length === 0 && (
        <Empty icon={SearchX} title={t("agents.noMatch")} text={t("agents.noMatchText")} />
      )}
      {pages.hasNextPage && (
        <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("agents.more")}
        </Button>
      )}
      {!q && found && <AgentCards label={t("agents.unlisted")} titled agents={unlisted ?? []} />}
      {found && models.data?.length === 0 && <NoModel />}
    </DocumentPage>
  );
}
