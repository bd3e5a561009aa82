import { useTranslation } from "react-i18next";
import { formatBytes } from "@/lib/format";
import { Button } from "@/ui/Button";
import { ErrorNote, Note } from "@/ui/Note";
import { Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { DropZone, zoneClasses } from "./DropZone";
import { type Job, startImport, useImportJob } from "./job";
import type { ImportResult } from "./upload";

export function Import() {
  const { t } = useTranslation();
  const job = useImportJob();
  return (
    <Section title={t("transfer.import")} text={t("transfer.importHelp")}>
      {job?.state === "running" ? <Running {...job} /> : <DropZone onFile={startImport} />}
      {job?.state === "done" && <Outcome {...job.result} />}
      {job?.state === "failed" && <ErrorNote error={job.error} />}
      {job?.state === "cancelled" && <Note role="status">{t("transfer.cancelled")}</Note>}
    </Section>
  );
}

function Running({ name, progress: { done, total, chats }, cancel }: Extract<Job, { state: "running" }>) {
  const { t } = useTranslation();
  return (
    <div className={zoneClasses}>
      <p className="truncate font-medium">{name}</p>
      <progress
        aria-label={t("transfer.import")}
        className="h-1.5 w-full appearance-none overflow-hidden rounded-full bg-tint [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-tint [&::-webkit-progress-value]:bg-accent"
        max={total}
        value={done}
      />
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted tabular-nums">
          {chats === undefined
            ? t("transfer.uploading", { sent: formatBytes(done), total: formatBytes(total) })
            : t("transfer.importing", { count: chats })}
        </p>
        <Button small onClick={cancel}>
          {t("common.cancel")}
        </Button>
      </div>
    </div>
  );
}

function Outcome({ imported, skipped, problems }: ImportResult) {
  const { t } = useTranslation();
  const sentences = [
    t("transfer.imported", { count: imported }),
    skipped > 0 && t("transfer.skipped", { count: skipped }),
    problems.length > 0 && t("transfer.problems", { count: problems.length }),
  ];
  return (
    <>
      <Note tone={problems.length > 0 ? "waiting" : "done"} role="status">
        {sentences.filter(Boolean).join(" ")}
      </Note>
      {problems.length > 0 && (
        <Rows>
          {problems.map(({ name, cause }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two may be alike, and the list never changes
            <li key={index} className="wrap-anywhere px-4 py-3">
              <p className="font-medium">{name}</p>
              <p className="text-muted text-xs/5">{cause}</p>
            </li>
          ))}
        </Rows>
      )}
    </>
  );
}
