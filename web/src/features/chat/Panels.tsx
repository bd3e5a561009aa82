import { Users } from "lucide-react";
import { useTranslation } from "react-i18next";
import { onDemand } from "@/lib/onDemand";
import { IconButton } from "@/ui/Button";
import type { ComposerState } from "../composer/useComposer";
import { type Panel, useOpenPanel } from "./panel";
import { type OpenThread, shownOf } from "./thread";

const EditorPanel = onDemand(() => import("../editor/EditorPanel"));
const Inspector = onDemand(() => import("../inspector/Inspector"));
const ParticipantsPanel = onDemand(() => import("../participants/ParticipantsPanel"));
const SourcesPanel = onDemand(() => import("@/parts/sources/SourcesPanel"));
const TodoPanel = onDemand(() => import("../todos/TodoPanel"));

interface PanelsProps {
  panel?: Panel;
  /** There is none before the first message. */
  view?: OpenThread;
  composer: ComposerState;
}

export function Panels({ panel, view, composer }: PanelsProps) {
  const openPanel = useOpenPanel();
  const onClose = () => openPanel(undefined);
  switch (panel?.kind) {
    case "editor":
      return <EditorPanel agentId={panel.agentId} composer={composer} onClose={onClose} />;
    case "inspector":
      return view && <Inspector view={view} messageId={panel.messageId} onClose={onClose} />;
    case "participants":
      return <ParticipantsPanel composer={composer} onClose={onClose} />;
    case "sources":
      return view && <SourcesPanel messages={shownOf(view)} panel={panel} onClose={onClose} />;
    case "todos":
      return view && <TodoPanel view={view} onClose={onClose} />;
  }
}

export function ParticipantsButton({ panel }: { panel?: Panel }) {
  const { t } = useTranslation();
  const openPanel = useOpenPanel();
  const open = panel?.kind === "participants";
  return (
    <IconButton
      icon={Users}
      label={t("agents.participants")}
      aria-expanded={open}
      onClick={() => openPanel(open ? undefined : { kind: "participants" })}
    />
  );
}
