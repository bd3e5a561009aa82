import { t } from "i18next";
import type { Model } from "@/api/types";
import { formatCount } from "@/lib/format";

/** Sums up in one line what a model can do. */
export function describeModel(
  model: Pick<Model, "kind" | "contextWindow" | "tools" | "vision" | "reasoning">,
): string {
  if (model.kind && model.kind !== "chat") return t(`models.kinds.${model.kind}`);
  const facts = [
    t("models.context", { size: formatCount(model.contextWindow) }),
    !model.tools && t("models.noTools"),
    model.vision && t("models.vision"),
    model.reasoning && t("models.reasoning"),
  ];
  return facts.filter(Boolean).join(" · ");
}
