import { useMutation, useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { editor } from "@/i18n/en/editor";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toastError } from "@/ui/Toasts";
import { AddSkill } from "./AddSkill";
import { refreshSkills, skillsQuery } from "./queries";
import { SkillDialog } from "./SkillDialog";

export function SkillSettings() {
  const { t } = useTranslation(editor);
  const query = useQuery(skillsQuery);
  const open = useMutation({
    mutationFn: (id: string) => unwrap(api.GET("/api/skills/{id}", byId(id))),
    onError: toastError,
  });
  const remove = (id: string) => unwrap(api.DELETE("/api/skills/{id}", byId(id))).then(refreshSkills);
  return (
    <Section title={t("settings.skills")} text={`${t("skills.intro")} ${t("skills.use")}`}>
      <Loaded query={query}>
        {(skills) =>
          skills.length > 0 && (
            <Rows>
              {skills.map(({ id, name, description, shared, editable }) => (
                <Row
                  key={id}
                  title={name}
                  detail={description}
                  badges={shared && <Badge>{t("skills.shared")}</Badge>}
                >
                  {editable && (
                    <>
                      <IconButton
                        icon={Pencil}
                        label={t("common.editNamed", { name })}
                        onClick={() => open.mutate(id)}
                      />
                      <RemoveButton
                        name={name}
                        consequence={t("skills.deleteText")}
                        action={() => remove(id)}
                      />
                    </>
                  )}
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <AddSkill />
      {open.data && <SkillDialog skill={open.data} onClose={open.reset} />}
    </Section>
  );
}
