import { useTranslation } from "react-i18next";
import { Button } from "@/ui/Button";
import { ErrorNote } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { ConversationItem } from "./ConversationItem";
import { useConversations } from "./list";

export function ConversationList({ onLeave }: { onLeave?: () => void }) {
  const { t } = useTranslation();
  const { conversations, pages } = useConversations();
  return (
    <div className="mt-4 min-h-0 flex-1 overflow-y-auto px-2 pb-2">
      <h2 className="px-2.5 pb-1.5 font-medium text-muted text-xs">{t("chats.title")}</h2>
      <ul aria-label={t("chats.title")} className="space-y-px">
        {conversations?.map((conversation) => (
          <ConversationItem key={conversation.id} conversation={conversation} onLeave={onLeave} />
        ))}
      </ul>
      {conversations?.length === 0 && <p className="px-2.5 py-1 text-muted">{t("chats.none")}</p>}
      {pages.isPending && (
        <div className="px-2.5">
          <Skeleton />
        </div>
      )}
      {(!conversations || pages.isFetchNextPageError) && (
        <ErrorNote error={pages.error} onRetry={pages.refetch} />
      )}
      {pages.hasNextPage && (
        <Button small variant="ghost" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("common.showMore")}
        </Button>
      )}
    </div>
  );
}
