import { MessageSquareOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { View } from "@/api/types";
import { Skeleton } from "@/ui/Skeleton";
import { DeadEnd } from "../shell/DeadEnd";
import { Page } from "../shell/Page";
import { OpenConversation } from "./OpenConversation";
import { useThread } from "./useThread";

export function ConversationPage({ id, initial }: { id: string; initial?: View }) {
  const { t } = useTranslation();
  const { thread, dispatch } = useThread(id, initial);

  if (thread === "gone")
    return <DeadEnd icon={MessageSquareOff} title={t("chat.missing")} text={t("chat.missingText")} />;
  if (thread) return <OpenConversation view={thread} dispatch={dispatch} />;
  return (
    <Page>
      <div className="column pt-12">
        <Skeleton />
      </div>
    </Page>
  );
}
