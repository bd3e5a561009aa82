import { useQuery } from "@tanstack/react-query";
import { BookOpen, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Collection } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Rows } from "@/ui/Rows";
import { DocumentPage } from "../shell/Page";
import { CollectionDialog } from "./CollectionDialog";
import { LibrarySwitch } from "./LibrarySwitch";
import { collectionsQuery, isIndexing } from "./queries";

export default function KnowledgePage() {
  const { t } = useTranslation(knowledgeWords);
  const query = useQuery(collectionsQuery);
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t("collection.new")}
    </Button>
  );
  return (
    <DocumentPage title={t("shell.library")} action={<LibrarySwitch current="knowledge" />}>
      <Loaded query={query}>
        {(collections) =>
          collections.length === 0 ? (
            <Empty icon={BookOpen} title={t("collection.empty")} text={t("collection.emptyText")}>
              {add}
            </Empty>
          ) : (
            <>
              <div className="flex flex-wrap items-center justify-between gap-3">
                <p className="text-muted">{t("collection.emptyText")}</p>
                {add}
              </div>
              <Rows>
                {collections.map((collection) => (
                  <CollectionRow key={collection.id} collection={collection} />
                ))}
              </Rows>
            </>
          )
        }
      </Loaded>
      {adding && <CollectionDialog onClose={() => setAdding(false)} />}
    </DocumentPage>
  );
}

function CollectionRow({ collection }: { collection: Collection }) {
  const { t } = useTranslation(knowledgeWords);
  const { id, name, description, shared, documents } = collection;
  return (
    <li>
      <Link
        to={`/knowledge/${id}`}
        className="flex items-center gap-3 rounded-card px-4 py-3 hover:bg-sunken"
      >
        <BookOpen className="size-5! text-muted" />
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{name}</span>
          <span className="block truncate text-muted text-xs/5">
            {[t("collection.documents", { count: documents }), description].filter(Boolean).join(" · ")}
          </span>
        </span>
        {isIndexing(collection) && <Badge>{t("index.indexing")}</Badge>}
        {shared && <Badge>{t("common.shared")}</Badge>}
      </Link>
    </li>
  );
}
