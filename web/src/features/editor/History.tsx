import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { History as HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery } from "@/api/queries";
import type { Agent } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Empty } from "@/ui/Empty";
import { ErrorNote } from "@/ui/Note";
import { Rows } from "@/ui/Rows";
import { Skeleton } from "@/ui/Skeleton";
import { toast } from "@/ui/Toasts";
import { Diff } from "./Diff";
import type { AgentDraft } from "./useDraft";

interface HistoryProps {
  draft: AgentDraft;
  onRestored: () => void;
}

export function History(props: HistoryProps) {
  const { t } = useTranslation(editor);
  const { agent } = props.draft;
  if (!agent?.version)
    return <Empty icon={HistoryIcon} title={t("history.none")} text={t("history.noneText")} />;
  return <Versions agent={agent} {...props} />;
}

function Versions({ agent, draft, onRestored }: HistoryProps & { agent: Agent }) {
  const { t } = useTranslation(editor);
  const { id } = agent;
  const pages = useInfiniteQuery({
    queryKey: [...agentsQuery.queryKey, id, "versions"],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/api/agents/{id}/versions", { params: { path: { id }, query: { cursor } } })),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => Number(next) || undefined,
  });
  const now = useQuery({
    queryKey: [...agentsQuery.queryKey, id, "yaml"],
    queryFn: () => unwrap(api.GET("/api/agents/{id}/yaml", byId(id))),
  }).data;
  const versions = pages.data?.pages.flatMap(({ items }) => items) ?? [];
  // The last of a page shows with the next page, which has the version to compare it with.
  const shown = pages.hasNextPage ? versions.slice(0, -1) : versions;

  const restore = (version: number) => {
    const before = draft.values;
    const onSuccess = () => {
      const text = t(version === agent.version ? "history.discarded" : "history.restored", { version });
      toast(text, { label: t("common.undo"), run: () => draft.replace(before) });
      onRestored();
    };
    draft.restoring.mutate(version, { onSuccess });
  };
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-2xl space-y-3 px-4 py-5 md:px-5">
        <ErrorNote error={pages.error ?? draft.restoring.error} />
        {pages.isPending && <Skeleton />}
        {shown[0] && (
          <Rows>
            {agent.status === "changed" && now && (
              <Entry title={t("agents.status.draft")} from={shown[0].yaml} to={now.yaml} open>
                <Button small onClick={() => restore(agent.version)}>
                  {t("history.discard")}
                </Button>
              </Entry>
            )}
            {shown.map(({ version, author, createdAt, yaml }, index) => (
              <Entry
                key={version}
                title={t("history.version", { version })}
                detail={`${formatDate(createdAt)} · ${author}`}
                from={versions[index + 1]?.yaml ?? ""}
                to={yaml}
                open={index === 0 && agent.status !== "changed"}
              >
                {version === agent.version ? (
                  <Badge tone="done">{t("agents.status.published")}</Badge>
                ) : (
                  <Button small onClick={() => restore(version)}>
                    {t("history.restore")}
                  </Button>
                )}
              </Entry>
            ))}
          </Rows>
        )}
        {pages.hasNextPage && (
          <Button className="w-full" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
            {t("agents.more")}
          </Button>
        )}
      </div>
    </div>
  );
}

interface EntryProps {
  title: string;
  detail?: string;
  from: string;
  to: string;
  open: boolean;
  children: ReactNode;
}

function Entry({ title, detail, from, to, open, children }: EntryProps) {
  const { t } = useTranslation(editor);
  return (
    <li aria-label={title} className="px-4 py-3">
      <div className="flex min-h-8 items-center gap-2">
        <p className="shrink-0 font-medium">{title}</p>
        <p className="min-w-0 flex-1 truncate text-muted text-xs">{detail}</p>
        {children}
      </div>
      <Disclosure summary={t("history.changes")} suggestOpen={open}>
        <Diff from={from} to={to} />
      </Disclosure>
    </li>
  );
}
