import { FoldVertical } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Markdown } from "@/parts/text/Markdown";
import { Disclosure } from "@/ui/Disclosure";

/** What the model reads in place of the messages above. */
export function Summary({ text }: { text: string }) {
  const { t } = useTranslation();
  const summary = (
    <>
      <FoldVertical />
      <span className="ml-0.5 flex-1">{t("context.summaryOfAbove")}</span>
    </>
  );
  return (
    <div className="mt-1 mb-4 rounded-card border bg-sunken">
      <Disclosure summary={summary} className="w-full rounded-card px-3.5 py-2.5">
        <div className="space-y-2 px-3.5 pb-3.5">
          <Markdown text={text} streaming={false} className="text-sm/6" />
          <p className="text-muted text-xs/5">{t("context.summaryHelp")}</p>
        </div>
      </Disclosure>
    </div>
  );
}
