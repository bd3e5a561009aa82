import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { knowledgeWords } from "@/i18n/en/knowledge";

const halves = { files: "/library", knowledge: "/knowledge" };

/** Leads between the two halves of the Library. */
export function LibrarySwitch({ current }: { current: keyof typeof halves }) {
  const { t } = useTranslation(knowledgeWords);
  return (
    <nav aria-label={t("shell.library")} className="flex gap-0.5 rounded-control bg-tint p-0.5">
      {(["files", "knowledge"] as const).map((half) => (
        <Link
          key={half}
          to={halves[half]}
          aria-current={half === current ? "page" : undefined}
          className="rounded-small border border-transparent px-3 text-muted leading-7.5 hover:text-ink aria-[current]:border-edge aria-[current]:bg-raised aria-[current]:text-ink"
        >
          {t(half)}
        </Link>
      ))}
    </nav>
  );
}
