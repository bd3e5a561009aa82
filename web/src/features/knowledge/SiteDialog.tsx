import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { Site } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { useFields } from "@/lib/useFields";
import { NumberField, SelectField, TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { refreshKnowledge } from "./queries";

const SCHEDULES = [24, 168, 720, 0] as const;

export function useScheduleName() {
  const { t } = useTranslation(knowledgeWords);
  return (hours: number) => {
    const usual = SCHEDULES.find((each) => each === hours);
    return usual === undefined ? t("site.hours", { count: hours }) : t(`site.schedule.h${usual}`);
  };
}

interface SiteDialogProps {
  collectionId: string;
  /** Without one, a site is added. */
  site?: Site;
  onClose: () => void;
}

export function SiteDialog({ collectionId, site, onClose }: SiteDialogProps) {
  const { t } = useTranslation(knowledgeWords);
  const scheduleName = useScheduleName();
  const { values, set, bind } = useFields(site ?? { url: "", maxPages: 200, depth: 3, everyHours: 168 });
  const { url, maxPages, depth, everyHours } = values;
  const save = async () => {
    const body = { maxPages, depth, everyHours };
    if (site) await unwrap(api.PUT("/api/sites/{id}", { ...byId(site.id), body }));
    else
      await unwrap(
        api.POST("/api/collections/{id}/sites", { ...byId(collectionId), body: { url, ...body } }),
      );
    await refreshKnowledge();
  };
  return (
    <FormDialog title={t(site ? "site.edit" : "site.add")} save={save} onClose={onClose}>
      <TextField
        label={t("common.address")}
        help={t("site.addressHelp")}
        type="url"
        placeholder="https://example.com/docs/"
        required
        disabled={Boolean(site)}
        maxLength={1000}
        {...bind("url")}
      />
      <div className="grid grid-cols-2 gap-3">
        <NumberField
          name="maxPages"
          label={t("site.maxPages")}
          help={t("site.maxPagesHelp")}
          required
          min={1}
          max={2000}
          value={maxPages}
          onChange={(value = 1) => set({ maxPages: value })}
        />
        <NumberField
          name="depth"
          label={t("site.depth")}
          help={t("site.depthHelp")}
          required
          min={0}
          max={10}
          value={depth}
          onChange={(value = 0) => set({ depth: value })}
        />
      </div>
      <SelectField
        name="everyHours"
        label={t("site.every")}
        value={everyHours}
        onChange={({ target }) => set({ everyHours: Number(target.value) })}
      >
        {[...new Set([...SCHEDULES, everyHours])].map((hours) => (
          <option key={hours} value={hours}>
            {scheduleName(hours)}
          </option>
        ))}
      </SelectField>
    </FormDialog>
  );
}
