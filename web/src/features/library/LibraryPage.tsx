import { useQuery } from "@tanstack/react-query";
import { FolderPlus, Settings2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, Redirect } from "wouter";
import type { Bucket } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { LibrarySwitch } from "../knowledge/LibrarySwitch";
import { DocumentPage } from "../shell/Page";
import { BucketDialog } from "./BucketDialog";
import { BucketFiles } from "./BucketFiles";
import { bucketsQuery, DEFAULT_BUCKET } from "./queries";

export default function LibraryPage({ bucket: name = DEFAULT_BUCKET }: { bucket?: string }) {
  const { t } = useTranslation(fileWords);
  const query = useQuery(bucketsQuery);
  const [editing, setEditing] = useState<{ bucket?: Bucket }>();
  return (
    <DocumentPage title={t("shell.library")} action={<LibrarySwitch current="files" />}>
      <Loaded query={query}>
        {(buckets) => {
          const bucket = buckets.find((each) => each.name === name);
          if (!bucket) return !query.isFetching && <Redirect to="/library" replace />;
          return (
            <>
              <div className="flex items-start gap-1">
                <nav aria-label={t("bucket.label")} className="flex min-w-0 flex-1 flex-wrap gap-1.5">
                  {buckets.map((each) => (
                    <Link
                      key={each.name}
                      to={`/library/${each.name}`}
                      aria-current={each === bucket ? "page" : undefined}
                      className="max-w-full truncate rounded-full border px-3 text-muted leading-7.5 hover:text-ink aria-[current=page]:border-transparent aria-[current=page]:bg-accent-soft aria-[current=page]:text-accent"
                    >
                      {each.name}
                    </Link>
                  ))}
                </nav>
                <IconButton icon={FolderPlus} label={t("bucket.new")} onClick={() => setEditing({})} />
                <IconButton
                  icon={Settings2}
                  label={t("bucket.settings")}
                  onClick={() => setEditing({ bucket })}
                />
              </div>
              <BucketFiles key={name} bucket={bucket} />
              {editing && (
                <BucketDialog bucket={editing.bucket} all={buckets} onClose={() => setEditing(undefined)} />
              )}
            </>
          );
        }}
      </Loaded>
    </DocumentPage>
  );
}
