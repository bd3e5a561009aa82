import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, itemsOf, unwrap } from "@/api/client";
import { refresh, toolkitsQuery } from "@/api/queries";
import type { Toolkit } from "@/api/types";
import { connections } from "@/i18n/en/connections";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Dialog } from "@/ui/Dialog";
import { NumberField, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { useUser } from "../auth/session";
import { type Draft, draftOf, endpointOf } from "./draft";
import { HeaderFields } from "./HeaderFields";
import { KindPicker } from "./KindPicker";
import { SignInFields } from "./SignInFields";
import { SpecFields } from "./SpecFields";
import { ToolList } from "./ToolList";

interface ToolkitDialogProps {
  /** Without one, a toolkit is added. */
  toolkit?: Toolkit;
  onSaved?: (toolkit: Toolkit) => void;
  onClose: () => void;
}

const examples = {
  mcp: "https://example.com/mcp",
  openapi: "https://api.example.com/v1",
  sql: "postgres://reader@db.example.com/sales, or mysql://…",
};

export function ToolkitDialog({ toolkit, onSaved, onClose }: ToolkitDialogProps) {
  const { t } = useTranslation(connections);
  const user = useUser();
  const fields = useFields(draftOf(toolkit));
  const { values, set, bind } = fields;
  const { kind, name, shared } = values;

  const endpoint = (draft: Draft) => {
    // To the server, none means all.
    if (draft.kind === "openapi" && draft.operations.length === 0) throw new Error(t("spec.needed"));
    return endpointOf(draft);
  };
  const test = useMutation({
    mutationFn: (draft: Draft) =>
      itemsOf(api.POST("/api/toolkits/test", { body: { id: toolkit?.id, ...endpoint(draft) } })),
    onMutate: (): void => save.reset(),
  });
  const save = useMutation({
    mutationFn: () => {
      const body = { name, shared, ...endpoint(values) };
      return unwrap(
        toolkit
          ? api.PUT("/api/toolkits/{id}", { ...byId(toolkit.id), body })
          : api.POST("/api/toolkits", { body }),
      );
    },
    onSuccess: async (saved) => {
      await refresh(toolkitsQuery);
      onSaved?.(saved);
      onClose();
    },
  });
  const forget = () => {
    test.reset();
    save.reset();
  };

  const actions = (
    <>
      <Button disabled={!values.url} busy={test.isPending} onClick={() => test.mutate(values)}>
        {t("common.test")}
      </Button>
      <Button type="submit" variant="primary" busy={save.isPending}>
        {t("common.save")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={toolkit ? t("common.editNamed", { name: toolkit.name }) : t("toolkits.add")}
      onClose={onClose}
    >
      <Form onSubmit={save.mutate} error={save.error ?? test.error} actions={actions}>
        {!toolkit && <KindPicker fields={fields} onPick={forget} />}
        {kind === "openapi" && <SpecFields fields={fields} toolkit={toolkit} />}
        <TextField label={t("common.name")} required maxLength={100} {...bind("name")} />
        <TextField
          label={t("common.address")}
          help={t(`kit.addressHelp.${kind}`)}
          type="url"
          required
          autoComplete="off"
          placeholder={examples[kind]}
          {...bind("url")}
        />
        <SignInFields fields={fields} savedClient={toolkit?.oauth?.clientId} />
        {kind === "sql" ? (
          <NumberField
            label={t("kit.rowLimit")}
            help={t("kit.rowLimitHelp")}
            name="rowLimit"
            min={1}
            max={10_000}
            placeholder="200"
            value={values.rowLimit}
            onChange={(rowLimit) => set({ rowLimit })}
          />
        ) : (
          <HeaderFields
            headers={values.headers}
            stored={toolkit?.headerNames ?? []}
            onChange={(headers) => set({ headers })}
          />
        )}
        {user.admin && (
          <Checkbox
            label={t("common.share")}
            help={t("kit.shareHelp")}
            checked={shared}
            onChange={(shared) => set({ shared })}
          />
        )}
        {test.data &&
          test.variables === values &&
          (values.signIn === "oauth" && test.data.length === 0 ? (
            <Note role="status">{t("kit.lockedUnsaved")}</Note>
          ) : (
            <ToolList kind={kind} tools={test.data} />
          ))}
      </Form>
    </Dialog>
  );
}

export default ToolkitDialog;
