import { useTranslation } from "react-i18next";
import { LinkButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { tourPath } from "../agents/paths";
import { useUser } from "../auth/session";

/** Says that there is no model to chat with, and what this user can do about it. */
export function NoModel() {
  const { t } = useTranslation();
  const { admin } = useUser();
  const actions = (
    <div className="flex gap-2">
      <LinkButton small to={tourPath}>
        {t("models.tour")}
      </LinkButton>
      {admin && (
        <LinkButton small variant="primary" to="/connect">
          {t("models.connectTitle")}
        </LinkButton>
      )}
    </div>
  );
  return <Note action={actions}>{t(admin ? "models.noneAdmin" : "models.noneMember")}</Note>;
}
