import { useTranslation } from "react-i18next";
import { live, useConnectionLost } from "@/api/live";
import { Button } from "@/ui/Button";
import { Spinner } from "@/ui/Spinner";

export function Reconnecting() {
  const { t } = useTranslation();
  const lost = useConnectionLost();
  return (
    <div role="status" className="pointer-events-none absolute inset-x-0 top-1.5 z-10 flex justify-center">
      {lost && (
        <div className="pointer-events-auto flex items-center gap-2 rounded-card border bg-raised py-1 pr-1 pl-3 shadow-soft">
          <Spinner />
          <span className="mr-1">{t("shell.reconnecting")}</span>
          <Button small onClick={live.hurry}>
            {t("shell.retryNow")}
          </Button>
        </div>
      )}
    </div>
  );
}
