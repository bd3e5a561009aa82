import { useTranslation } from "react-i18next";
import { hasStatus } from "@/api/error";
import type { AgentSpec } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { TextArea, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { RemoveButton } from "@/ui/RemoveButton";
import { toast } from "@/ui/Toasts";
import { useUser } from "../auth/session";
import { BehaviourFields } from "./BehaviourFields";
import { KnowledgeFields } from "./KnowledgeFields";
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
  const sharing = Boolean(values.shared) !== Boolean(agent?.shared) ? "sharing" : undefined;
  const state = draft.unsaved ? (values.name.trim() ? "unsaved" : "unnamed") : (sharing ?? agent?.status);
  const overtaken = hasStatus(draft.error, 409);
  const startFrom = (spec: AgentSpec) => {
    draft.replace({ ...spec, name: values.name || spec.name });
    if (values.instructions)
      toast(t("replaced"), { label: t("common.undo"), run: () => draft.replace(values) });
  };

  const actions = (
    <>
      <p role="status" className="mr-auto text-muted text-xs">
        {overtaken ? t("state.overtaken") : state && t(`state.${state}`, { version: agent?.version })}
      </p>
      {overtaken && <Button onClick={draft.overwrite}>{t("overwrite")}</Button>}
      {agent && (
        <RemoveButton
          name={agent.name}
          consequence={t("deleteText")}
          action={() => draft.remove().then(onDeleted)}
        />
      )}
      {/* Not a submit button, or Enter in any field would publish. */}
      <Button
        variant="primary"
        busy={publishing.isPending}
        onClick={({ currentTarget }) => currentTarget.form?.requestSubmit()}
      >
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
        {!agent?.version && <Templates onPick={startFrom} />}
        <div className="grid grid-cols-[4rem_1fr] gap-3">
          <TextField label={t("icon")} maxLength={16} placeholder="🤖" {...bind("icon")} />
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
        <KnowledgeFields chosen={values.collections ?? []} onChange={(collections) => set({ collections })} />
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
