import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Conversation } from "@/api/types";
import { CopyButton } from "@/ui/CopyButton";
import { Dialog } from "@/ui/Dialog";
import { useAgentName } from "./useAgentName";

export function InfoDialog({ conversation, onClose }: { conversation: Conversation; onClose: () => void }) {
  const { t, i18n } = useTranslation();
  const { id, title, agentId, messageCount, createdAt, updatedAt } = conversation;
  const time = (ms: number) =>
    new Date(ms).toLocaleString(i18n.language, { dateStyle: "long", timeStyle: "short" });
  return (
    <Dialog title={title} onClose={onClose}>
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-6 gap-y-2">
        <Fact name={t("chats.agent")}>{useAgentName(agentId)}</Fact>
        <Fact name={t("chats.messages")}>{messageCount.toLocaleString(i18n.language)}</Fact>
        <Fact name={t("chats.created")}>{time(createdAt)}</Fact>
        <Fact name={t("chats.lastMessage")}>{time(updatedAt)}</Fact>
        <Fact name={t("chats.id")}>
          <code className="wrap-anywhere font-mono text-code">{id}</code>
          <CopyButton text={id} label={t("common.copy")} />
        </Fact>
      </dl>
    </Dialog>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="flex min-h-8 items-center gap-1">{children}</dd>
    </>
  );
}
