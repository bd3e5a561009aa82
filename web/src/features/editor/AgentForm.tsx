import { useTranslation } from "react-i18next";
import { editor } from "@/i18n/en/editor";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { TextArea, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { RemoveButton } from "@/ui/RemoveButton";
import { useUser } from "../auth/session";
import { BehaviourFields } from "./BehaviourFields";
import { ModelFields } from "./ModelFields";
import { MoreFields } from "./MoreFields";
import { SkillFields } from "./SkillFields";
import { Templates } from "./Templates";
import { ToolkitFields } from "./ToolkitFields";
import type { AgentDraft } from "./useDraft";

interface AgentFormProps {
  draft: AgentDraft;
  onPublished: (id: string) => void;
  onDeleted: () => void;
}

export function AgentForm({ draft, onPublished, onDeleted }: AgentFormProps) {
  const { t } = useTranslation(editor);
  const { admin } = useUser();
  const { agent, values, set, bind, publishing } = draft;
  const state = draft.unsaved ? "unsaved" : agent?.status;

  const actions = (
    <>
      <p role="status" className="mr-auto text-muted text-xs">
        {state && t(`state.${state}`, { version: agent?.version })}
      </p>
      {agent && (
        <RemoveButton
          name={agent.name}
          consequence={t("deleteText")}
          action={() => draft.remove().then(onDeleted)}
        />
      )}
      <Button type="submit" variant="primary" busy={publishing.isPending}>
        {t("publish")}
      </Button>
    </>
  );
  return (
    // The form's last child, its buttons, stays in sight.
    <div className="mx-auto max-w-2xl px-4 pt-5 md:px-5 *:*:last:sticky *:*:last:bottom-0 *:*:last:border-t *:*:last:bg-page *:*:last:py-3 **:scroll-mb-20">
      <Form
        key={draft.generation}
        onSubmit={() => publishing.mutate(values, { onSuccess: ({ id }) => onPublished(id) })}
        error={draft.error}
        actions={actions}
      >
        {!agent && !values.instructions && <Templates onPick={draft.replace} />}
        <div className="grid grid-cols-[4rem_1fr] gap-3">
          <TextField label={t("icon")} maxLength={16} {...bind("icon")} />
          <TextField
            label={t("common.name")}
            required
            maxLength={100}
            onFocus={() => draft.setNaming(true)}
            onBlur={() => draft.setNaming(false)}
            {...bind("name")}
          />
        </div>
        <TextField
          label={t("description")}
          help={t("descriptionHelp")}
          maxLength={500}
          {...bind("description")}
        />
        <TextArea label={t("instructions")} help={t("instructionsHelp")} rows={8} {...bind("instructions")} />
        <ModelFields draft={draft} />
        <ToolkitFields toolkits={values.toolkits} preapproved={values.preapproved} onChange={set} />
        <SkillFields skills={values.skills ?? []} onChange={(skills) => set({ skills })} />
        <BehaviourFields draft={draft} />
        <MoreFields draft={draft} />
        {admin && (
          <Checkbox
            label={t("common.share")}
            help={t("shareHelp")}
            checked={values.shared ?? false}
            onChange={(shared) => set({ shared })}
          />
        )}
      </Form>
    </div>
  );
}
