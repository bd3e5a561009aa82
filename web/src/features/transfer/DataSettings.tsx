import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { Button, DownloadButton } from "@/ui/Button";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { Section } from "@/ui/Section";
import { toast } from "@/ui/Toasts";
import { refreshList } from "../conversations/list";
import { exportAddress } from "./address";
import { Import } from "./Import";

export function DataSettings() {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const deleteAll = async () => {
    await unwrap(api.DELETE("/api/conversations"));
    await refreshList();
    toast(t("transfer.deleted"));
  };

  return (
    <>
      <Import />
      <Section title={t("transfer.export")} text={t("transfer.exportHelp")}>
        <div className="flex flex-wrap gap-2">
          <DownloadButton href={exportAddress({ format: "json" })}>{t("transfer.exportJson")}</DownloadButton>
          <DownloadButton href={exportAddress({ format: "markdown" })}>
            {t("transfer.exportMarkdown")}
          </DownloadButton>
        </div>
      </Section>
      <Section title={t("transfer.history")} text={t("transfer.historyHelp")}>
        <Button icon={Trash2} onClick={() => setAsking(true)}>
          {t("transfer.deleteAll")}
        </Button>
      </Section>
      {asking && (
        <ConfirmDialog
          title={t("transfer.deleteAll")}
          verb={t("common.delete")}
          consequence={t("transfer.deleteAllConsequence")}
          action={deleteAll}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
