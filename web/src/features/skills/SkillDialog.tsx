import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { WholeSkill } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { useFields } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup, TextArea } from "@/ui/Field";
import { FileButton } from "@/ui/FileButton";
import { FormDialog } from "@/ui/FormDialog";
import { ErrorNote } from "@/ui/Note";
import { useUser } from "../auth/session";
import { refreshSkills, uploadSkill } from "./queries";

interface SkillDialogProps {
  /** Without one, a skill is added. */
  skill?: WholeSkill;
  onSaved?: (id: string) => void;
  onClose: () => void;
}

export function SkillDialog({ skill, onSaved, onClose }: SkillDialogProps) {
  const { t } = useTranslation(editor);
  const { admin } = useUser();
  const {
    values: body,
    set,
    bind,
  } = useFields({ text: skill?.text ?? t("skills.skeleton"), shared: skill?.shared ?? false });
  const save = async () => {
    const saved = await unwrap(
      skill ? api.PUT("/api/skills/{id}", { ...byId(skill.id), body }) : api.POST("/api/skills", { body }),
    );
    await refreshSkills();
    onSaved?.(saved.id);
  };
  const replace = useMutation({
    mutationFn: (file: File) => uploadSkill(file, skill?.id),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={skill ? t("common.editNamed", { name: skill.name }) : t("skills.new")}
      save={save}
      onClose={onClose}
    >
      <TextArea
        label="SKILL.md"
        help={t("skills.textHelp")}
        required
        rows={14}
        spellCheck={false}
        style={{ fontFamily: "var(--font-mono)" }}
        {...bind("text")}
      />
      {skill && (
        <FieldGroup label={t("skills.files")} help={skill.files.join(", ") || t("common.none")}>
          <FileButton small accept=".zip,.skill" busy={replace.isPending} onFile={replace.mutate}>
            {t("skills.replace")}
          </FileButton>
          <ErrorNote error={replace.error} />
        </FieldGroup>
      )}
      {admin && (
        <Checkbox label={t("common.share")} checked={body.shared} onChange={(shared) => set({ shared })} />
      )}
    </FormDialog>
  );
}
