import type { ComponentType } from "react";
import type { CallPart, Pause } from "@/api/types";
import { ApprovalCard } from "./ApprovalCard";
import type { PauseProps } from "./Card";
import { ConnectionCard } from "./ConnectionCard";
import { FormCard } from "./FormCard";
import { PlanCard } from "./PlanCard";
import { QuestionCard } from "./QuestionCard";
import { SurfaceCard } from "./SurfaceCard";

const cards: Record<Pause["kind"], ComponentType<PauseProps> | undefined> = {
  approval: ApprovalCard,
  question: QuestionCard,
  form: FormCard,
  surface: SurfaceCard,
  plan: PlanCard,
  connection: ConnectionCard,
  // The caller's own program answers it.
  frontend_tool: undefined,
};

/** The card for whatever a call waits for. */
export default function PauseView({ part }: { part: CallPart }) {
  const { pause } = part.call;
  const Card = pause && cards[pause.kind];
  return Card && <Card key={pause.id} part={part} pause={pause} />;
}
