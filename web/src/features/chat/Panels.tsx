import { onDemand } from "@/lib/onDemand";
import type { Panel } from "./panel";
import type { OpenThread } from "./thread";

const Inspector = onDemand(() => import("../inspector/Inspector"));
const TodoPanel = onDemand(() => import("../todos/TodoPanel"));

interface PanelsProps {
  panel: Panel;
  view: OpenThread;
  onClose: () => void;
}

export function Panels({ panel, view, onClose }: PanelsProps) {
  switch (panel.kind) {
    case "inspector":
      return <Inspector view={view} messageId={panel.messageId} onClose={onClose} />;
    case "todos":
      return <TodoPanel view={view} onClose={onClose} />;
  }
}
