import { Scissors } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Part } from "@/api/types";
import { cx } from "@/lib/cx";
import { Disclosure } from "@/ui/Disclosure";
import { Markdown } from "./Markdown";

export const Text = memo(function Text({ part, streaming }: { part: Part; streaming: boolean }) {
  const { t } = useTranslation();
  if (part.redone) {
    return (
      <Disclosure summary={t("parts.draft")}>
        <Markdown
          text={part.text ?? ""}
          streaming={false}
          className="mt-1.5 border-l pl-4 text-muted text-sm/6"
        />
      </Disclosure>
    );
  }
  return (
    <div>
      <Markdown
        text={part.text ?? ""}
        streaming={streaming}
        className={cx("text-body", part.abandoned && "text-muted")}
      />
      {part.abandoned && (
        <p className="mt-1 flex items-center gap-1.5 text-muted text-xs">
          <Scissors className="size-3" />
          {t("parts.cutOff")}
        </p>
      )}
    </div>
  );
});
