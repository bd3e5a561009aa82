import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Conversation } from "@/api/types";
import { Button } from "@/ui/Button";
import { ErrorNote } from "@/ui/Note";
import { ConversationItem, type Look } from "./ConversationItem";

export const headingClasses = "px-2.5 pt-3 pb-1 font-medium text-muted text-xs";

export function Entries({
  label,
  conversations,
  look,
}: {
  label: string;
  conversations: Conversation[];
  look: Look;
}) {
  return (
    <ul aria-label={label} className="space-y-px">
      {conversations.map((conversation) => (
        <ConversationItem key={conversation.id} conversation={conversation} {...look} />
      ))}
    </ul>
  );
}

/** The end of a list: its next page, or why it could not be read. */
export function More({ pages }: { pages: UseInfiniteQueryResult }) {
  const { t } = useTranslation();
  return (
    <>
      {(!pages.data || pages.isFetchNextPageError) && (
        <ErrorNote error={pages.error} onRetry={pages.refetch} />
      )}
      {pages.hasNextPage && (
        <Button small variant="ghost" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {t("common.showMore")}
        </Button>
      )}
    </>
  );
}
