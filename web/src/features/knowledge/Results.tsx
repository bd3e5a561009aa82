import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { SourceCard } from "@/parts/sources/SourceCard";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Note } from "@/ui/Note";

/** What an agent would get for a query. */
export function Results({ id, q }: { id: string; q: string }) {
  const { t } = useTranslation(knowledgeWords);
  const query = useQuery({
    queryKey: ["knowledge", "search", id, q],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/collections/{id}/search", { params: { path: { id }, query: { q } }, signal })),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ sources, note }) => (
        <div className="space-y-3">
          {note && <Note>{note}</Note>}
          {sources.length === 0 && (
            <Empty icon={SearchX} title={t("search.none")} text={t("search.noneText")} />
          )}
          <ul aria-label={t("search.results")} className="space-y-2.5">
            {sources.map((source) => (
              <SourceCard key={source.passageId} source={source} />
            ))}
          </ul>
        </div>
      )}
    </Loaded>
  );
}
