import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { Bucket } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { NumberField, TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { ATTACHMENTS, DEFAULT_BUCKET, refreshFiles } from "./queries";

interface BucketDialogProps {
  /** Without one, a bucket is made. */
  bucket?: Bucket;
  all: Bucket[];
  onClose: () => void;
}

export function BucketDialog({ bucket, all, onClose }: BucketDialogProps) {
  const { t } = useTranslation(fileWords);
  const [, navigate] = useLocation();
  const [deleting, setDeleting] = useState(false);
  const { values, set, bind } = useFields(bucket ?? { name: "", retentionDays: 0 });
  const name = values.name.trim().toLowerCase().replace(/\s+/g, "-");
  const save = async () => {
    if (!bucket && all.some((other) => other.name === name)) throw new Error(t("bucket.taken"));
    await unwrap(
      api.PUT("/api/buckets/{id}", { ...byId(name), body: { retentionDays: values.retentionDays } }),
    );
    await refreshFiles();
    navigate(`/library/${name}`);
  };
  if (deleting) {
    return (
      <ConfirmDialog
        title={t("common.actOn", { verb: t("common.delete"), name })}
        verb={t("common.delete")}
        consequence={t("bucket.deleteText")}
        action={() =>
          unwrap(api.DELETE("/api/buckets/{id}", byId(name)))
            .then(onClose)
            .then(refreshFiles)
        }
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog title={t(bucket ? "bucket.settings" : "bucket.new")} save={save} onClose={onClose}>
      {!bucket && (
        <TextField
          label={t("common.name")}
          help={t("bucket.nameHelp")}
          required
          maxLength={63}
          {...bind("name")}
        />
      )}
      <NumberField
        name="retentionDays"
        label={t("bucket.retention")}
        help={t("bucket.retentionHelp")}
        min={1}
        max={36500}
        value={values.retentionDays || undefined}
        onChange={(retentionDays = 0) => set({ retentionDays })}
      />
      {bucket && name !== ATTACHMENTS && name !== DEFAULT_BUCKET && (
        <Button onClick={() => setDeleting(true)}>{t("bucket.delete")}</Button>
      )}
    </FormDialog>
  );
}
