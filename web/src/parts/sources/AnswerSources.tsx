import { PanelRight } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { Message } from "@/api/types";
import { useOpenPanel } from "@/features/chat/panel";
import { sourceWords } from "@/i18n/en/sources";
import Badges, { chipClasses } from "./Badges";
import { sourcesOf } from "./sources";
import { ThreadContext } from "./thread";

export default function AnswerSources({ message }: { message: Message }) {
  const { t } = useTranslation(sourceWords);
  const open = useOpenPanel();
  const sources = sourcesOf(use(ThreadContext), message);
  if (sources.length === 0) return null;
  return (
    <Badges sources={sources}>
      <button
        type="button"
        className={chipClasses}
        onClick={() => open({ kind: "sources", messageId: message.id })}
      >
        <PanelRight className="size-3.5" />
        {t("view")}
      </button>
    </Badges>
  );
}
