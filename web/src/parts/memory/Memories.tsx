import { Brain } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { memory } from "@/i18n/en/memory";
import { Disclosure } from "@/ui/Disclosure";

/** Says what an answer recalled of the user, or saved. */
export default function Memories({ texts, saved }: { texts: string[]; saved: boolean }) {
  const { t } = useTranslation(memory);
  const summary = (
    <>
      <Brain className="size-3.5" />
      <span className="truncate">
        {saved ? t("saved", { text: texts[0] }) : t("recalled", { count: texts.length })}
      </span>
    </>
  );
  return (
    <Disclosure summary={summary}>
      <div className="mt-2 space-y-1 border-l pl-4 text-muted">
        {texts.map((text) => (
          <p key={text} dir="auto" className="wrap-anywhere">
            {text}
          </p>
        ))}
        <Link to="/settings/memory" className="text-accent underline">
          {t("manage")}
        </Link>
      </div>
    </Disclosure>
  );
}
