import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Conversation, Meter } from "@/api/types";
import { Button } from "@/ui/Button";
import { Popover } from "@/ui/Popover";
import { Fact, Usage } from "./Usage";

interface ContextPanelProps {
  view: Conversation;
  meter: Meter;
  trigger: ReactNode;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onSettings: () => void;
}

/** The compact view of the meter. */
export default function ContextPanel({ view, meter, onSettings, ...popover }: ContextPanelProps) {
  const { t } = useTranslation();
  const { strategy = "oldest", summaries } = view.settings.context ?? {};
  const settings = (
    <Button small variant="ghost" onClick={onSettings}>
      {t("context.settings")}
    </Button>
  );
  return (
    <Popover {...popover} label={t("context.title")} side="top" align="end" className="w-80 max-w-[94vw] p-4">
      <Usage view={view} meter={meter} action={settings}>
        <dl className="space-y-1.5">
          <Fact name={t("context.seen")}>
            {t("context.seenOf", { shown: meter.messagesShown, total: view.messageCount })}
          </Fact>
          {meter.messagesKept > 0 && <Fact name={t("context.shares.kept")}>{meter.messagesKept}</Fact>}
          <Fact name={t("context.strategy")}>{t(`context.strategies.${strategy}`)}</Fact>
          <Fact name={t("context.summaries")}>{t(summaries ? "context.on" : "context.off")}</Fact>
        </dl>
      </Usage>
    </Popover>
  );
}
