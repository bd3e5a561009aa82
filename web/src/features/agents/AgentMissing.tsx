import { Bot } from "lucide-react";
import { useTranslation } from "react-i18next";
import { DeadEnd } from "../shell/DeadEnd";

export function AgentMissing() {
  const { t } = useTranslation();
  return <DeadEnd icon={Bot} title={t("agents.missing")} text={t("agents.missingText")} />;
}
