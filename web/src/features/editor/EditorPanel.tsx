import { ArrowLeft } from "lucide-react";
import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { IconButton } from "@/ui/Button";
import { SidePanel } from "@/ui/SidePanel";
import { useOpenPanel } from "../chat/panel";
import type { ComposerState } from "../composer/useComposer";
import { castOf } from "../participants/cast";
import { Editor } from "./Editor";

interface EditorPanelProps {
  /** Without one, an agent is created, and joins the chat when it is published. */
  agentId?: string;
  composer: ComposerState;
  onClose: () => void;
}

export default function EditorPanel({ agentId, composer, onClose }: EditorPanelProps) {
  const { t } = useTranslation(editor);
  const openPanel = useOpenPanel();
  const back = () => openPanel({ kind: "participants" });
  const onPublished = (id: string) => {
    if (!agentId) castOf(composer).switchTo(id);
    back();
  };
  return (
    <SidePanel
      wide
      title={t(agentId ? "agents.edit" : "agents.new")}
      actions={<IconButton icon={ArrowLeft} label={t("back")} onClick={back} />}
      onClose={onClose}
    >
      <div className="absolute inset-0 flex flex-col">
        <Editor key={agentId} id={agentId} onPublished={onPublished} onDeleted={back} />
      </div>
    </SidePanel>
  );
}
