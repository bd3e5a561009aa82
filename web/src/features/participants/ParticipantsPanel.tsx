import { useTranslation } from "react-i18next";
import { castWords } from "@/i18n/en/participants";
import { SidePanel } from "@/ui/SidePanel";
import type { ComposerState } from "../composer/useComposer";
import { AgentList } from "./AgentList";
import { ToolkitList } from "./ToolkitList";

export default function ParticipantsPanel({
  composer,
  onClose,
}: {
  composer: ComposerState;
  onClose: () => void;
}) {
  const { t } = useTranslation(castWords);
  return (
    <SidePanel title={t("panel.title")} onClose={onClose}>
      <div className="space-y-7">
        <AgentList composer={composer} />
        {!composer.agent?.scripted && <ToolkitList composer={composer} />}
      </div>
    </SidePanel>
  );
}
