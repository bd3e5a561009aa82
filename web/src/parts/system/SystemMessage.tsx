import { useTranslation } from "react-i18next";
import type { Part } from "@/api/types";
import { Disclosure } from "@/ui/Disclosure";

/** Instructions that an imported chat had at this point. */
export function SystemMessage({ part }: { part: Part }) {
  const { t } = useTranslation();
  return (
    <div className="w-full">
      <Disclosure summary={t("conversation.system")}>
        <p dir="auto" className="wrap-anywhere mt-1.5 whitespace-pre-wrap border-l pl-4 text-muted text-sm/6">
          {part.text}
        </p>
      </Disclosure>
    </div>
  );
}
