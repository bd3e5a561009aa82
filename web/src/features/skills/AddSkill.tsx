import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { Button } from "@/ui/Button";
import { FileButton } from "@/ui/FileButton";
import { ErrorNote } from "@/ui/Note";
import { uploadSkill } from "./queries";
import { SkillDialog } from "./SkillDialog";

/** The two ways to a new skill: write it, or upload it. */
export function AddSkill({ small, onAdded }: { small?: boolean; onAdded?: (id: string) => void }) {
  const { t } = useTranslation(editor);
  const [writing, setWriting] = useState(false);
  const upload = useMutation({
    mutationFn: (file: File) => uploadSkill(file),
    onSuccess: ({ id }) => onAdded?.(id),
  });
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        <Button small={small} icon={Plus} onClick={() => setWriting(true)}>
          {t("skills.new")}
        </Button>
        <FileButton small={small} accept=".zip,.md,.skill" busy={upload.isPending} onFile={upload.mutate}>
          {t("skills.upload")}
        </FileButton>
      </div>
      <ErrorNote error={upload.error} />
      {writing && <SkillDialog onSaved={onAdded} onClose={() => setWriting(false)} />}
    </div>
  );
}
