import { useInfiniteQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { InboxItem } from "@/api/types";
import { tasks } from "@/i18n/en/tasks";
import { formatMoment } from "@/lib/moment";
import PauseView from "@/parts/pause/PauseView";
import { RunContext, useRunControls } from "@/parts/run";
import { LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Section } from "@/ui/Section";
import { Skeleton } from "@/ui/Skeleton";
import { useAgent } from "../agents/useAgent";
import { isCall } from "../chat/layout";
import { More } from "../conversations/Entries";
import { DocumentPage } from "../shell/Page";
import { useTasks } from "../tasks/queries";
import { TaskList } from "../tasks/TaskList";
import { inboxQuery } from "./inbox";

export default function InboxPage() {
  const { t } = useTranslation(tasks);
  const pages = useInfiniteQuery(inboxQuery);
  const items = pages.data?.pages.flatMap((page) => page.items);
  const mine = useTasks({ status: "active", mine: true });
  return (
    <DocumentPage title={t("shell.inbox")}>
      {/* It takes the focus from a card that is answered. */}
      <section aria-label={t("inbox.waiting")} tabIndex={-1} className="space-y-6 outline-none">
        {pages.isPending && <Skeleton />}
        {items?.length === 0 && <Empty icon={Inbox} title={t("inbox.none")} text={t("inbox.noneText")} />}
        {items?.map((item) => (
          <Item key={item.part.call?.pause?.id} item={item} />
        ))}
        <More pages={pages} />
      </section>
      {mine.items?.length || mine.pages.error ? (
        <Section
          title={t("inbox.myTasks")}
          action={
            <LinkButton small variant="ghost" to="/tasks" className="-my-1 -mr-2.5">
              {t("inbox.allTasks")}
            </LinkButton>
          }
        >
          <TaskList {...mine} />
        </Section>
      ) : null}
    </DocumentPage>
  );
}

function Item({ item: { conversationId, title, agentId, createdAt, part } }: { item: InboxItem }) {
  const { t } = useTranslation(tasks);
  const run = useRunControls(conversationId);
  const agent = useAgent(agentId).data;
  return (
    <article aria-label={title} className="space-y-2">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <h2 className="truncate font-medium">{title}</h2>
          <p className="truncate text-muted text-xs/5">
            {[agent?.name, formatMoment(new Date(createdAt))].filter(Boolean).join(" · ")}
          </p>
        </div>
        <LinkButton small variant="ghost" className="-mr-2.5" to={`/c/${conversationId}`}>
          {t("inbox.open")}
        </LinkButton>
      </div>
      <RunContext value={run}>{isCall(part) && <PauseView part={part} />}</RunContext>
    </article>
  );
}
