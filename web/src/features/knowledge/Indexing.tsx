import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import type { Collection } from "@/api/types";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { toastError } from "@/ui/Toasts";
import { isIndexing, refreshKnowledge } from "./queries";

/** Says what a collection holds, how far its indexing has come, and what went wrong. */
export function Indexing({ collection }: { collection: Collection }) {
  const { t } = useTranslation(knowledgeWords);
  const { id, description, documents, queued, failed, passages, embedded, ranking, problem } = collection;
  const retry = useMutation({
    mutationFn: () => unwrap(api.POST("/api/collections/{id}/retry", byId(id))).then(refreshKnowledge),
    onError: toastError,
  });
  const facts = [
    t("collection.documents", { count: documents }),
    t("index.passages", { count: passages }),
    t(ranking === "hybrid" ? "index.hybrid" : "index.keywords"),
  ];
  const progress =
    queued > 0 ? { done: documents - queued, all: documents } : { done: embedded, all: passages };
  const troubles = [
    failed > 0 && t("index.failed", { count: failed }),
    problem && `${problem}\n${t("index.stillWorks")}`,
  ].filter(Boolean);
  const again = collection.editable && (
    <Button small busy={retry.isPending} onClick={() => retry.mutate()}>
      {t("common.tryAgain")}
    </Button>
  );
  return (
    <div className="space-y-3">
      <div className="-mt-4 space-y-1 text-muted">
        {description && <p className="wrap-anywhere">{description}</p>}
        {documents > 0 && <p className="text-xs/5">{facts.join(" · ")}</p>}
      </div>
      {isIndexing(collection) && (
        <label className="block text-muted text-xs/5">
          {t(queued > 0 ? "index.reading" : "index.building", progress)}
          <progress
            value={progress.done}
            max={progress.all}
            className="mt-1 block h-1.5 w-full accent-accent"
          />
        </label>
      )}
      {troubles.length > 0 && (
        <Note tone="waiting" role="status" action={again}>
          {troubles.join("\n")}
        </Note>
      )}
    </div>
  );
}
