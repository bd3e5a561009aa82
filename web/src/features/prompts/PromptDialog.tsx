import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Prompt } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { TextArea, TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { useUser } from "../auth/session";
import { promptsQuery } from "./queries";

/** Edits a quick prompt, or without one makes a new one. */
export function PromptDialog({ prompt, onClose }: { prompt?: Prompt; onClose: () => void }) {
  const { t } = useTranslation();
  const { admin } = useUser();
  const { title = "", text = "", shared = false } = prompt ?? {};
  const { values: body, set, bind } = useFields({ title, text, shared });
  const save = async () => {
    await unwrap(
      prompt
        ? api.PUT("/api/prompts/{id}", { ...byId(prompt.id), body })
        : api.POST("/api/prompts", { body }),
    );
    await refresh(promptsQuery);
  };
  return (
    <FormDialog
      title={prompt ? t("common.editNamed", { name: title }) : t("prompts.new")}
      save={save}
      onClose={onClose}
    >
      <TextField label={t("prompts.name")} required {...bind("title")} />
      <TextArea label={t("prompts.text")} help={t("prompts.textHelp")} rows={6} required {...bind("text")} />
      {admin && (
        <Checkbox
          label={t("common.share")}
          help={t("prompts.sharedHelp")}
          checked={body.shared}
          onChange={(checked) => set({ shared: checked })}
        />
      )}
    </FormDialog>
  );
}
