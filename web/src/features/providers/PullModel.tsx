import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { Connection } from "@/api/types";
import { formatBytes } from "@/lib/format";
import { readLines } from "@/lib/ndjson";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Field";
import { ErrorNote } from "@/ui/Note";

interface Progress {
  status?: string;
  completed?: number;
  total?: number;
  error?: string;
}

interface PullModelProps {
  connection: Connection;
  suggested: string;
  onPulled: () => void;
}

/** Has Ollama download a model, when it has none. */
export function PullModel({ connection, suggested, onPulled }: PullModelProps) {
  const { t } = useTranslation();
  const [model, setModel] = useState(suggested);
  const [{ status, completed = 0, total }, setProgress] = useState<Progress>({});
  const request = useRef<AbortController>(null);
  useEffect(() => () => request.current?.abort(), []);

  const pull = useMutation({
    mutationFn: async () => {
      setProgress({});
      request.current = new AbortController();
      const { signal } = request.current;
      const stream = await unwrap(
        api.POST("/api/providers/pull", { body: { connection, model }, parseAs: "stream", signal }),
      );
      for await (const line of stream ? readLines<Progress>(stream) : []) {
        if (line.error) throw new Error(line.error);
        setProgress(line);
      }
    },
  });
  const cancel = () => {
    pull.reset();
    request.current?.abort();
  };

  return (
    <div className="space-y-3 rounded-card border bg-sunken p-4">
      <TextField
        label={t("models.pullLabel")}
        help={t("models.pullHelp")}
        name="model"
        disabled={pull.isPending}
        value={model}
        onChange={(event) => setModel(event.target.value)}
      />
      <ErrorNote error={pull.error} />
      {pull.isPending ? (
        <div className="flex items-center gap-4">
          <div className="min-w-0 flex-1">
            <progress
              aria-label={t("models.pull")}
              className="block w-full accent-accent"
              max={total}
              value={total && completed}
            />
            <p className="mt-1 truncate text-muted text-xs">
              {total
                ? t("models.pulled", { completed: formatBytes(completed), total: formatBytes(total) })
                : (status ?? t("common.loading"))}
            </p>
          </div>
          <Button onClick={cancel}>{t("common.cancel")}</Button>
        </div>
      ) : (
        <Button
          variant="primary"
          icon={Download}
          disabled={!model.trim()}
          onClick={() => pull.mutate(undefined, { onSuccess: onPulled })}
        >
          {t("models.pull")}
        </Button>
      )}
    </div>
  );
}
