import { useMutation } from "@tanstack/react-query";
import { Pencil, RefreshCw } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { Collection, Site } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { formatDate } from "@/lib/format";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { RemoveButton } from "@/ui/RemoveButton";
import { Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toastError } from "@/ui/Toasts";
import { refreshKnowledge } from "./queries";
import { SiteDialog, useScheduleName } from "./SiteDialog";

export function Sites({ collection, sites }: { collection: Collection; sites: Site[] }) {
  const { t } = useTranslation(knowledgeWords);
  if (sites.length === 0) return null;
  return (
    <Section title={t("site.label")}>
      <Rows>
        {sites.map((site) => (
          <SiteRow key={site.id} site={site} collection={collection} />
        ))}
      </Rows>
    </Section>
  );
}

function SiteRow({ site, collection }: { site: Site; collection: Collection }) {
  const { t } = useTranslation(knowledgeWords);
  const scheduleName = useScheduleName();
  const [editing, setEditing] = useState(false);
  const { id, url: name, pages, everyHours, crawling, crawledAt, problem } = site;
  const crawl = useMutation({
    mutationFn: () => unwrap(api.POST("/api/sites/{id}/refresh", byId(id))).then(refreshKnowledge),
    onError: toastError,
  });
  const remove = () => unwrap(api.DELETE("/api/sites/{id}", byId(id))).then(refreshKnowledge);
  const facts = [
    t("site.pages", { count: pages }),
    crawledAt > 0 && t("site.crawled", { date: formatDate(crawledAt) }),
    scheduleName(everyHours),
  ];
  return (
    <li className="flex flex-wrap items-center gap-1 py-2.5 pr-2.5 pl-4">
      <div className="min-w-0 flex-1 basis-48">
        <p className="truncate font-medium">{name}</p>
        <p className="text-muted text-xs/5">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {crawling && <Badge>{t("site.crawling")}</Badge>}
      {collection.editable && (
        <div className="flex">
          {!crawling && (
            <IconButton icon={RefreshCw} label={t("site.refresh", { name })} onClick={() => crawl.mutate()} />
          )}
          <IconButton
            icon={Pencil}
            label={t("common.editNamed", { name })}
            onClick={() => setEditing(true)}
          />
          <RemoveButton name={name} consequence={t("site.deleteText")} action={remove} />
        </div>
      )}
      {problem && !crawling && <p className="wrap-anywhere w-full text-waiting text-xs/5">{problem}</p>}
      {editing && <SiteDialog collectionId={collection.id} site={site} onClose={() => setEditing(false)} />}
    </li>
  );
}
