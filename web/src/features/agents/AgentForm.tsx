import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery, refresh } from "@/api/queries";
import type { Agent } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { Advanced } from "@/ui/Advanced";
import { Button, LinkButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { NumberField, TextArea, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { RemoveButton } from "@/ui/RemoveButton";
import { useUser } from "../auth/session";
import { ModelSelect } from "../providers/ModelSelect";
import { FallbackFields } from "./FallbackFields";
import { agentPath } from "./paths";
import { ToolkitFields } from "./ToolkitFields";

const DEFAULT_STEP_LIMIT = 25;

export function AgentForm({ agent }: { agent?: Agent }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const user = useUser();
  const { values, set, bind } = useFields({
    name: agent?.name ?? "",
    description: agent?.description ?? "",
    model: agent?.model ?? "",
    fallback: agent?.fallback ?? [],
    instructions: agent?.instructions ?? "",
    toolkits: agent?.toolkits ?? [],
    preapproved: agent?.preapproved ?? [],
    stepLimit: agent?.stepLimit ?? DEFAULT_STEP_LIMIT,
    shared: agent?.shared ?? false,
  });

  const save = useMutation({
    mutationFn: () =>
      unwrap(
        agent
          ? api.PUT("/api/agents/{id}", { ...byId(agent.id), body: values })
          : api.POST("/api/agents", { body: values }),
      ),
    onSuccess: (saved) => {
      navigate(agentPath(saved.id));
      refresh(agentsQuery);
    },
  });
  const remove = async (id: string) => {
    await unwrap(api.DELETE("/api/agents/{id}", byId(id)));
    navigate("/");
    await refresh(agentsQuery);
  };

  const actions = (
    <>
      {agent && (
        <div className="mr-auto">
          <RemoveButton
            name={agent.name}
            consequence={t("agents.deleteText")}
            action={() => remove(agent.id)}
          />
        </div>
      )}
      <LinkButton to={agent ? agentPath(agent.id) : "/"}>{t("common.cancel")}</LinkButton>
      <Button type="submit" variant="primary" busy={save.isPending}>
        {t(agent ? "common.save" : "agents.create")}
      </Button>
    </>
  );
  return (
    <Form onSubmit={save.mutate} error={save.error} actions={actions}>
      <TextField label={t("common.name")} required autoFocus={!agent} {...bind("name")} />
      <TextField
        label={t("agents.description")}
        help={t("agents.descriptionHelp")}
        {...bind("description")}
      />
      <TextArea
        label={t("agents.instructions")}
        help={t("agents.instructionsHelp")}
        rows={6}
        {...bind("instructions")}
      />
      <ModelSelect label={t("models.model")} blank={t("agents.defaultModel")} {...bind("model")} />
      <ToolkitFields toolkits={values.toolkits} preapproved={values.preapproved} onChange={set} />
      {user.admin && (
        <Checkbox
          label={t("common.share")}
          help={t("agents.shareHelp")}
          checked={values.shared}
          onChange={(shared) => set({ shared })}
        />
      )}
      <Advanced label={t("common.advanced")}>
        <FallbackFields fallback={values.fallback} onChange={(fallback) => set({ fallback })} />
        <NumberField
          label={t("agents.stepLimit")}
          help={t("agents.stepLimitHelp")}
          name="stepLimit"
          required
          min={0}
          max={999}
          value={values.stepLimit}
          onChange={(stepLimit = DEFAULT_STEP_LIMIT) => set({ stepLimit })}
        />
      </Advanced>
    </Form>
  );
}
