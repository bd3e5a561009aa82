import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { toggled } from "@/lib/useFields";
import { FieldGroup } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { AddSkill } from "../skills/AddSkill";
import { skillsQuery } from "../skills/queries";
import { Checklist } from "./Checklist";

export function SkillFields({
  skills,
  onChange,
}: {
  skills: string[];
  onChange: (skills: string[]) => void;
}) {
  const { t } = useTranslation(editor);
  const query = useQuery(skillsQuery);
  return (
    <FieldGroup label={t("settings.skills")} help={t("skills.intro")}>
      <Loaded query={query}>
        {(options) => <Checklist options={options} chosen={skills} onChange={onChange} />}
      </Loaded>
      <AddSkill small onAdded={(id) => onChange(toggled(skills, id, true))} />
    </FieldGroup>
  );
}
