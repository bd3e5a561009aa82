import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Trash2, Zap } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Prompt } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toast, toastError } from "@/ui/Toasts";
import { PromptDialog } from "./PromptDialog";
import { promptsQuery } from "./queries";

export function PromptSettings() {
  const { t } = useTranslation();
  const query = useQuery(promptsQuery);
  const [editing, setEditing] = useState<{ prompt?: Prompt }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("prompts.new")}
    </Button>
  );
  return (
    <Section
      title={t("prompts.title")}
      text={t("prompts.intro")}
      action={query.data?.length ? add : undefined}
    >
      <Loaded query={query}>
        {(prompts) =>
          prompts.length === 0 ? (
            <Empty icon={Zap} title={t("prompts.empty")} text={t("prompts.emptyText")}>
              {add}
            </Empty>
          ) : (
            <Rows>
              {prompts.map((prompt) => (
                <PromptRow key={prompt.id} prompt={prompt} onEdit={() => setEditing({ prompt })} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {editing && <PromptDialog prompt={editing.prompt} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function PromptRow({
  prompt: { id, title, text, shared, editable },
  onEdit,
}: {
  prompt: Prompt;
  onEdit: () => void;
}) {
  const { t } = useTranslation();
  const reload = () => refresh(promptsQuery);
  const restore = () =>
    unwrap(api.POST("/api/prompts", { body: { title, text, shared } })).then(reload, toastError);
  const remove = async () => {
    await unwrap(api.DELETE("/api/prompts/{id}", byId(id)));
    await reload();
    toast(t("prompts.deleted"), { label: t("common.undo"), run: restore });
  };
  return (
    <Row title={title} detail={text} badges={shared && <Badge>{t("prompts.system")}</Badge>}>
      {editable && (
        <>
          <IconButton icon={Pencil} label={t("common.editNamed", { name: title })} onClick={onEdit} />
          <IconButton
            icon={Trash2}
            label={t("common.actOn", { verb: t("common.delete"), name: title })}
            onClick={() => remove().catch(toastError)}
          />
        </>
      )}
    </Row>
  );
}
