import { useQuery } from "@tanstack/react-query";
import {
  Bot,
  Inbox,
  LayoutGrid,
  Library,
  type LucideIcon,
  MessageSquare,
  MessageSquareDashed,
  Plus,
  Settings,
  SquareCheckBig,
  SquarePen,
  Trash2,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, itemsOf } from "@/api/client";
import { agentsQuery } from "@/api/queries";
import type { Hit } from "@/api/types";
import { formatDate } from "@/lib/format";
import { useThrottled } from "@/lib/useThrottled";
import { agentPath, newChatPath } from "../agents/paths";
import { useUser } from "../auth/session";
import { sectionsFor } from "../settings/sections";

interface Place {
  path: string;
  label: string;
  kind: string;
  icon: LucideIcon;
  snippet?: Hit["snippet"];
}

/** Gives the pages, agents and chats that match a search. */
export function usePlaces(query: string) {
  const { t } = useTranslation();
  const user = useUser();
  const agents = useQuery(agentsQuery).data ?? [];
  const q = useThrottled(query, 200);
  const chats = useQuery({
    queryKey: ["search", q],
    queryFn: ({ signal }) => itemsOf(api.GET("/api/search", { params: { query: { q } }, signal })),
    placeholderData: (previous) => previous,
    enabled: q !== "",
    gcTime: 0,
  });

  const named: Place[] = [
    { path: newChatPath, label: t("shell.newChat"), kind: "", icon: SquarePen },
    { path: "/inbox", label: t("shell.inbox"), kind: "", icon: Inbox },
    { path: "/tasks", label: t("shell.tasks"), kind: "", icon: SquareCheckBig },
    { path: "/", label: t("agents.title"), kind: "", icon: LayoutGrid },
    { path: "/agents/new", label: t("agents.new"), kind: "", icon: Plus },
    { path: `${newChatPath}?temporary=1`, label: t("chats.temporary"), kind: "", icon: MessageSquareDashed },
    { path: "/library", label: t("shell.library"), kind: "", icon: Library },
    { path: "/trash", label: t("trash.title"), kind: "", icon: Trash2 },
    ...agents.map(({ id, name }) => ({
      path: agentPath(id),
      label: name,
      kind: t("shell.kindAgent"),
      icon: Bot,
    })),
    ...sectionsFor(user).map((section) => ({
      path: `/settings/${section}`,
      label: t(`settings.${section}`),
      kind: t("settings.title"),
      icon: Settings,
    })),
  ];
  const found: Place[] = ((query && chats.data) || []).map(({ conversation, messageId, snippet }) => ({
    path: `/c/${conversation.id}${messageId ? `?m=${messageId}` : ""}`,
    label: conversation.title,
    kind: formatDate(conversation.updatedAt),
    snippet: messageId ? snippet : undefined,
    icon: MessageSquare,
  }));
  const matches = ({ label, kind }: Place) => `${label} ${kind}`.toLowerCase().includes(query.toLowerCase());
  return {
    places: [...named.filter(matches), ...found],
    searching: q !== query || chats.isFetching,
    error: chats.error,
  };
}
