import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { LinkButton } from "@/ui/Button";
import { SoloPage } from "@/ui/SoloPage";
import { newChatPath, tourPath } from "../agents/paths";
import { ProviderEditor } from "./ProviderEditor";

/** The second step of the first run. It ends in the composer. */
export default function ConnectPage() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  return (
    <SoloPage wide title={t("models.connectTitle")} text={t("models.connectText")}>
      <ProviderEditor saveLabel={t("models.startChatting")} onSaved={() => navigate(newChatPath)} />
      <div className="mt-8 flex flex-wrap items-center gap-2 border-t pt-5">
        <p className="mr-auto text-muted max-sm:w-full">{t("models.noneAtHand")}</p>
        <LinkButton small variant="ghost" to="/" className="max-sm:order-last">
          {t("models.skip")}
        </LinkButton>
        <LinkButton small to={tourPath}>
          {t("models.tour")}
        </LinkButton>
      </div>
    </SoloPage>
  );
}
