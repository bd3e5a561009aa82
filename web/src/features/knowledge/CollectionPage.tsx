import { useQuery } from "@tanstack/react-query";
import { BookLock, Settings2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { api, byId, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import type { Collection } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { useThrottled } from "@/lib/useThrottled";
import { IconButton } from "@/ui/Button";
import { controlClasses } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { DeadEnd } from "../shell/DeadEnd";
import { DocumentPage } from "../shell/Page";
import { AddDocuments } from "./AddDocuments";
import { CollectionDialog } from "./CollectionDialog";
import { Documents } from "./Documents";
import { Indexing } from "./Indexing";
import { collectionQuery } from "./queries";
import { Results } from "./Results";
import { Sites } from "./Sites";

export default function CollectionPage({ id }: { id: string }) {
  const { t } = useTranslation(knowledgeWords);
  const query = useQuery(collectionQuery(id));
  const [typed, setTyped] = useState("");
  const q = useThrottled(typed.trim(), 400);
  if (hasStatus(query.error, 404)) {
    return <DeadEnd icon={BookLock} title={t("collection.gone")} text={t("collection.goneText")} />;
  }
  return (
    <DocumentPage
      title={query.data?.name ?? ""}
      lead={
        <Link to="/knowledge" className="rounded-small text-muted hover:text-ink">
          {t("knowledge")}
        </Link>
      }
      action={query.data?.editable && <Manage collection={query.data} />}
    >
      <Loaded query={query}>
        {(collection) => (
          <>
            <Indexing collection={collection} />
            <AddDocuments collection={collection}>
              {collection.documents > 0 && (
                <input
                  type="search"
                  aria-label={t("search.label")}
                  placeholder={t("search.label")}
                  maxLength={500}
                  className={`${controlClasses} h-9 flex-1 basis-64`}
                  value={typed}
                  onChange={({ target }) => setTyped(target.value)}
                />
              )}
            </AddDocuments>
            {q && collection.documents > 0 ? (
              <Results id={id} q={q} />
            ) : (
              <>
                <Sites collection={collection} sites={collection.sites} />
                <Documents collection={collection} asOf={query.dataUpdatedAt} />
              </>
            )}
          </>
        )}
      </Loaded>
    </DocumentPage>
  );
}

function Manage({ collection }: { collection: Collection }) {
  const { t } = useTranslation(knowledgeWords);
  const [, navigate] = useLocation();
  const [editing, setEditing] = useState(false);
  const remove = () =>
    unwrap(api.DELETE("/api/collections/{id}", byId(collection.id))).then(() => navigate("/knowledge"));
  return (
    <div className="flex">
      <IconButton icon={Settings2} label={t("collection.settings")} onClick={() => setEditing(true)} />
      <RemoveButton name={collection.name} consequence={t("collection.deleteText")} action={remove} />
      {editing && <CollectionDialog collection={collection} onClose={() => setEditing(false)} />}
    </div>
  );
}
