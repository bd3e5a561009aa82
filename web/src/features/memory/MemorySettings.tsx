import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { Brain, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, itemsOf, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Memory } from "@/api/types";
import { memory } from "@/i18n/en/memory";
import { useFields } from "@/lib/useFields";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { Empty } from "@/ui/Empty";
import { TextArea } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { Loaded } from "@/ui/Loaded";
import { Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toast, toastError } from "@/ui/Toasts";
import { preferencesQuery } from "../account/queries";

const memoriesQuery = queryOptions({
  queryKey: ["memories"],
  queryFn: () => itemsOf(api.GET("/api/memories")),
  staleTime: 0,
});
const reload = () => refresh(memoriesQuery);

export function MemorySettings() {
  const { t } = useTranslation(memory);
  const query = useQuery(memoriesQuery);
  const [editing, setEditing] = useState<Partial<Memory>>();
  const [clearing, setClearing] = useState(false);
  const remove = async ({ id, text, preference }: Memory) => {
    await unwrap(api.DELETE("/api/memories/{id}", byId(id))).then(reload);
    const restore = () =>
      unwrap(api.POST("/api/memories", { body: { text, preference } })).then(reload, toastError);
    toast(t("deleted"), { label: t("common.undo"), run: restore });
  };
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("add")}
    </Button>
  );
  return (
    <Section title={t("settings.memory")} text={t("intro")} action={add}>
      <MemorySwitch />
      <Loaded query={query}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Brain} title={t("empty")} text={t("emptyText")} />
          ) : (
            <>
              <Rows>
                {list.map((item) => (
                  <li key={item.id} className="flex items-center gap-1 py-2 pr-2.5 pl-4">
                    <p dir="auto" className="wrap-anywhere min-w-0 flex-1">
                      {item.text} {item.preference && <Badge>{t("preference")}</Badge>}
                    </p>
                    <IconButton
                      icon={Pencil}
                      label={t("common.editNamed", { name: item.text })}
                      onClick={() => setEditing(item)}
                    />
                    <IconButton
                      icon={Trash2}
                      label={t("common.actOn", { verb: t("common.delete"), name: item.text })}
                      onClick={() => remove(item).catch(toastError)}
                    />
                  </li>
                ))}
              </Rows>
              <Button onClick={() => setClearing(true)}>{t("clear")}</Button>
            </>
          )
        }
      </Loaded>
      {editing && <MemoryDialog item={editing} onClose={() => setEditing(undefined)} />}
      {clearing && (
        <ConfirmDialog
          title={t("clear")}
          verb={t("common.delete")}
          consequence={t("clearText")}
          action={() => unwrap(api.DELETE("/api/memories")).then(reload)}
          onClose={() => setClearing(false)}
        />
      )}
    </Section>
  );
}

function MemorySwitch() {
  const { t } = useTranslation(memory);
  const preferences = useQuery(preferencesQuery).data;
  const [chosen, choose] = useState<boolean>();
  const save = useMutation({
    mutationFn: (memoryOff: boolean) =>
      unwrap(api.PUT("/api/me/preferences", { body: { ...preferences, memoryOff } })),
    onSuccess: () => refresh(preferencesQuery, { queryKey: ["abilities"] }),
    onError: toastError,
    onSettled: () => choose(undefined),
  });
  if (!preferences) return null;
  return (
    <Checkbox
      label={t("use")}
      help={t("useHelp")}
      checked={!(chosen ?? preferences.memoryOff)}
      onChange={(on) => {
        choose(!on);
        save.mutate(!on);
      }}
    />
  );
}

function MemoryDialog({
  item: { id, text = "", preference = false },
  onClose,
}: {
  item: Partial<Memory>;
  onClose: () => void;
}) {
  const { t } = useTranslation(memory);
  const { values: body, set, bind } = useFields({ text, preference });
  const save = () =>
    unwrap(
      id ? api.PUT("/api/memories/{id}", { ...byId(id), body }) : api.POST("/api/memories", { body }),
    ).then(reload);
  return (
    <FormDialog title={t(id ? "edit" : "add")} save={save} onClose={onClose}>
      <TextArea label={t("text")} required rows={3} maxLength={1000} {...bind("text")} />
      <Checkbox
        label={t("preference")}
        help={t("preferenceHelp")}
        checked={body.preference}
        onChange={(on) => set({ preference: on })}
      />
    </FormDialog>
  );
}
