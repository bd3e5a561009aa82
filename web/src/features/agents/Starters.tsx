import { useTranslation } from "react-i18next";
import type { Agent } from "@/api/types";
import { startersOf } from "./suggested";

export function Starters({ agent, onPick }: { agent: Agent; onPick: (text: string) => void }) {
  const { t } = useTranslation();
  const starters = [...new Set(startersOf(agent))];
  if (starters.length === 0) return null;
  return (
    <ul
      aria-label={t("agents.suggested", { name: agent.name })}
      className="flex flex-wrap justify-center gap-2"
    >
      {starters.map((text) => (
        <li key={text} className="max-w-full">
          <button
            type="button"
            dir="auto"
            className="block h-8 max-w-full truncate rounded-full border px-3 text-muted transition-colors hover:bg-tint hover:text-ink"
            onClick={() => onPick(text)}
          >
            {text}
          </button>
        </li>
      ))}
    </ul>
  );
}
