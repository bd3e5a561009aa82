import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { cx } from "@/lib/cx";
import { useStored } from "@/lib/useStored";
import { IconButton } from "@/ui/Button";
import { ErrorNote } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import type { Look } from "./ConversationItem";
import { PERIODS, periodOf, useToday } from "./days";
import { useDropTarget } from "./drag";
import { Entries, headingClasses, More } from "./Entries";
import { FolderItem } from "./FolderItem";
import { ListOptions } from "./ListOptions";
import { foldersQuery, useSection } from "./list";
import { useAgentFilter } from "./useAgentFilter";
import { useAgentName } from "./useAgentName";

interface PartProps {
  agentId?: string;
  look: Look;
}

export function ConversationList({ onLeave }: { onLeave?: () => void }) {
  const { t } = useTranslation();
  const [agentId, setAgentId] = useAgentFilter();
  const [detailed, setDetailed] = useStored("detailed");
  const name = useAgentName(agentId);
  const part = { agentId: agentId || undefined, look: { detailed: Boolean(detailed), onLeave } };
  return (
    <section aria-label={t("chats.title")} className="mt-3 flex min-h-0 flex-1 flex-col">
      <div className="flex items-center pr-2.5 pl-4.5">
        <h2 className="flex-1 truncate font-medium">
          {agentId ? t("chats.filtered", { name }) : t("chats.title")}
        </h2>
        {agentId && <IconButton icon={X} label={t("chats.showAll")} onClick={() => setAgentId("")} />}
        <ListOptions
          agentId={agentId}
          onAgent={setAgentId}
          look={part.look}
          onDetailed={(on) => setDetailed(on ? "on" : "")}
        />
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto px-2 pb-2">
        <Pinned {...part} />
        <Folders {...part} />
        <ByDay {...part} />
      </div>
    </section>
  );
}

function Pinned({ agentId, look }: PartProps) {
  const { t } = useTranslation();
  const { conversations, pages } = useSection({ section: "pinned", agentId });
  const target = useDropTarget({ pinned: true });
  if (!conversations?.length) return null;
  return (
    <div {...target}>
      <h3 className={headingClasses}>{t("chats.group.pinned")}</h3>
      <Entries label={t("chats.group.pinned")} conversations={conversations} look={look} />
      <More pages={pages} />
    </div>
  );
}

function Folders(part: PartProps) {
  const { t } = useTranslation();
  const { data: folders, error, refetch } = useQuery(foldersQuery);
  if (!folders?.length) return <ErrorNote error={error} onRetry={refetch} />;
  return (
    <div>
      <h3 className={headingClasses}>{t("folders.title")}</h3>
      <ul aria-label={t("folders.title")} className="space-y-px">
        {folders.map((folder) => (
          <FolderItem key={folder.id} folder={folder} {...part} />
        ))}
      </ul>
    </div>
  );
}

function ByDay({ agentId, look }: PartProps) {
  const { t } = useTranslation();
  const { conversations, pages } = useSection({ section: "loose", agentId });
  const today = useToday();
  const target = useDropTarget({ folderId: "", pinned: false });
  return (
    <div {...target} className={cx(target.className, "min-h-12 shrink-0 grow")}>
      {PERIODS.map((period) => {
        const label = t(`chats.group.${period}`);
        const entries = conversations?.filter(({ updatedAt }) => periodOf(updatedAt, today) === period);
        return entries?.length ? (
          <div key={period}>
            <h3 className={headingClasses}>{label}</h3>
            <Entries label={label} conversations={entries} look={look} />
          </div>
        ) : null;
      })}
      {conversations?.length === 0 && (
        <p className="px-2.5 py-2 text-muted">{t(agentId ? "chats.noneOfAgent" : "chats.none")}</p>
      )}
      {pages.isPending && (
        <div className="px-2.5">
          <Skeleton />
        </div>
      )}
      <More pages={pages} />
    </div>
  );
}
