import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import type { Collection } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { useFields } from "@/lib/useFields";
import { Checkbox } from "@/ui/Checkbox";
import { TextField } from "@/ui/Field";
import { FormDialog } from "@/ui/FormDialog";
import { useUser } from "../auth/session";
import { refreshKnowledge } from "./queries";

/** Changes a collection, or without one makes a new one and opens it. */
export function CollectionDialog({ collection, onClose }: { collection?: Collection; onClose: () => void }) {
  const { t } = useTranslation(knowledgeWords);
  const { admin } = useUser();
  const [, navigate] = useLocation();
  const { name = "", description = "", shared = false } = collection ?? {};
  const { values: body, set, bind } = useFields({ name, description, shared });
  const save = async () => {
    const { id } = await unwrap(
      collection
        ? api.PUT("/api/collections/{id}", { ...byId(collection.id), body })
        : api.POST("/api/collections", { body }),
    );
    if (collection) await refreshKnowledge();
    else navigate(`/knowledge/${id}`);
  };
  return (
    <FormDialog
      title={t(collection ? "collection.settings" : "collection.new")}
      save={save}
      onClose={onClose}
    >
      <TextField label={t("common.name")} required maxLength={100} {...bind("name")} />
      <TextField
        label={t("collection.description")}
        help={t("collection.descriptionHelp")}
        maxLength={500}
        {...bind("description")}
      />
      {(admin || shared) && (
        <Checkbox
          label={t("common.share")}
          help={t("collection.shareHelp")}
          checked={body.shared}
          onChange={(on) => set({ shared: on })}
        />
      )}
    </FormDialog>
  );
}
