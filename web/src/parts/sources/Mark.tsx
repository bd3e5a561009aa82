import { useTranslation } from "react-i18next";
import type { Source } from "@/api/types";
import { useOpenPanel } from "@/features/chat/panel";
import { sourceWords } from "@/i18n/en/sources";
import { nameOf } from "./sources";

export default function Mark({ source, messageId }: { source: Source; messageId: string }) {
  const { t } = useTranslation(sourceWords);
  const open = useOpenPanel();
  const { number, section } = source;
  return (
    <button
      type="button"
      aria-label={t("mark", { number, name: nameOf(source) })}
      title={[nameOf(source), section].filter(Boolean).join(" · ")}
      className="relative -top-0.5 mx-0.5 min-w-4.5 rounded-full bg-accent-soft px-1 font-medium text-accent text-xs/4.5 hover:bg-accent hover:text-on-accent"
      onClick={() => open({ kind: "sources", messageId, cited: { number } })}
    >
      {number}
    </button>
  );
}
