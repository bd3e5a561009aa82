import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, itemsOf, unwrap } from "@/api/client";
import { refresh, toolkitsQuery } from "@/api/queries";
import type { Toolkit } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { useUser } from "../auth/session";
import { HeaderFields } from "./HeaderFields";
import { ToolList } from "./ToolList";

interface ToolkitDialogProps {
  /** Without one, a toolkit is added. */
  toolkit?: Toolkit;
  onSaved?: (toolkit: Toolkit) => void;
  onClose: () => void;
}

export function ToolkitDialog({ toolkit, onSaved, onClose }: ToolkitDialogProps) {
  const { t } = useTranslation();
  const user = useUser();
  const stored = toolkit?.headerNames ?? [];
  const { values, set, bind } = useFields({
    name: toolkit?.name ?? "",
    url: toolkit?.url ?? "",
    headers: stored.map((name) => ({ name, value: "" })),
    shared: toolkit?.shared ?? false,
  });

  const test = useMutation({
    mutationFn: () =>
      itemsOf(
        api.POST("/api/toolkits/test", {
          body: { id: toolkit?.id, url: values.url, headers: values.headers },
        }),
      ),
    onMutate: (): void => save.reset(),
  });
  const save = useMutation({
    mutationFn: () =>
      unwrap(
        toolkit
          ? api.PUT("/api/toolkits/{id}", { ...byId(toolkit.id), body: values })
          : api.POST("/api/toolkits", { body: values }),
      ),
    onSuccess: async (saved) => {
      await refresh(toolkitsQuery);
      onSaved?.(saved);
      onClose();
    },
  });

  const actions = (
    <>
      <Button disabled={!values.url} busy={test.isPending} onClick={() => test.mutate()}>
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
        <TextField label={t("common.name")} required {...bind("name")} />
        <TextField
          label={t("common.address")}
          help={t("toolkits.addressHelp")}
          type="url"
          required
          {...bind("url")}
        />
        <HeaderFields headers={values.headers} stored={stored} onChange={(headers) => set({ headers })} />
        {user.admin && (
          <Checkbox
            label={t("common.share")}
            help={t("toolkits.shareHelp")}
            checked={values.shared}
            onChange={(shared) => set({ shared })}
          />
        )}
        {test.data && <ToolList tools={test.data} />}
      </Form>
    </Dialog>
  );
}

export default ToolkitDialog;
