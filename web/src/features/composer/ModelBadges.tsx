import { useTranslation } from "react-i18next";
import type { ModelChoice } from "@/api/types";
import { Badge } from "@/ui/Badge";

export function ModelBadges({ model }: { model: ModelChoice }) {
  const { t } = useTranslation();
  return (
    <>
      {model.vision && <Badge>{t("models.vision")}</Badge>}
      {model.reasoning && <Badge>{t("models.reasoning")}</Badge>}
      {!model.tools && <Badge>{t("models.noTools")}</Badge>}
    </>
  );
}
