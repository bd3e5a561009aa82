import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { hasStatus } from "@/api/error";
import type { Agent } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { cx } from "@/lib/cx";
import { LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { AgentForm } from "./AgentForm";
import { History } from "./History";
import { TestChat } from "./TestChat";
import { useDraft } from "./useDraft";
import { YamlMenu } from "./YamlMenu";

interface Handlers {
  /** Whether there is room for the test chat beside the form. */
  beside?: boolean;
  onCreated?: (id: string) => void;
  onPublished: (id: string) => void;
  onDeleted: () => void;
}

/** Edits an agent, or without an id creates one. It fills the height that it is given. */
export function Editor({ id, ...handlers }: Handlers & { id?: string }) {
  const { t } = useTranslation(editor);
  const query = useQuery({
    queryKey: ["draft", id],
    queryFn: () => unwrap(api.GET("/api/agents/{id}/draft", byId(id ?? ""))),
    enabled: id !== undefined,
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (!id || query.data) return <Workbench initial={query.data} {...handlers} />;
  if (hasStatus(query.error, 404)) {
    return (
      <Empty icon={Lock} title={t("locked")} text={t("lockedText")}>
        <LinkButton to="/">{t("toCatalog")}</LinkButton>
      </Empty>
    );
  }
  return (
    <div className="column pt-6">
      <Loaded query={query}>{() => null}</Loaded>
    </div>
  );
}

type Tab = "configure" | "test" | "history";

function Workbench({ initial, beside, onCreated, onPublished, onDeleted }: Handlers & { initial?: Agent }) {
  const { t } = useTranslation(editor);
  const draft = useDraft(initial, onCreated);
  const [chosen, setTab] = useState<Tab>("configure");
  const tabs: Tab[] = beside ? ["configure", "history"] : ["configure", "test", "history"];
  const tab = tabs.includes(chosen) ? chosen : "configure";
  return (
    <div className="flex min-h-0 flex-1">
      <div className={cx("flex min-w-0 flex-1 flex-col", beside && "border-r")}>
        <div className="flex shrink-0 items-center gap-5 border-b px-4 md:pl-5">
          {tabs.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === tab}
              className="-mb-px border-transparent border-b-2 py-2.5 font-medium text-muted hover:text-ink aria-pressed:border-accent aria-pressed:text-ink"
              onClick={() => setTab(name)}
            >
              {t(`tabs.${name}`)}
            </button>
          ))}
          <YamlMenu draft={draft} onImported={() => setTab("configure")} />
        </div>
        <div hidden={tab !== "configure"} className="relative min-h-0 flex-1 overflow-y-auto">
          <AgentForm draft={draft} onPublished={onPublished} onDeleted={onDeleted} />
        </div>
        {tab === "history" && <History draft={draft} onRestored={() => setTab("configure")} />}
        {!beside && <TestChat draft={draft} hidden={tab !== "test"} />}
      </div>
      {beside && <TestChat draft={draft} />}
    </div>
  );
}
