import { FlaskConical, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId } from "@/api/client";
import type { Agent, View } from "@/api/types";
import { editor } from "@/i18n/en/editor";
import { Button } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Introduction } from "../agents/Introduction";
import { OpenConversation } from "../chat/OpenConversation";
import { useThread } from "../chat/useThread";
import { Composer } from "../composer/Composer";
import { TrialContext } from "../composer/trial";
import { useComposer } from "../composer/useComposer";
import type { AgentDraft } from "./useDraft";

/** A temporary chat in which the draft answers, as it is at each message. */
export function TestChat({ draft: { agent, save }, hidden }: { draft: AgentDraft; hidden?: boolean }) {
  const { t } = useTranslation(editor);
  const [view, setView] = useState<View>();
  const restart = (id: string) => {
    setView(undefined);
    // Should this fail, the chat is purged within a day anyway.
    api.DELETE("/api/conversations/{id}", byId(id)).catch(console.warn);
  };
  return (
    <section aria-label={t("test.title")} hidden={hidden} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center justify-between gap-3 pr-2.5 pl-4">
        <p className="truncate text-muted text-xs">{t("test.about")}</p>
        {view && (
          <Button small variant="ghost" icon={RotateCcw} onClick={() => restart(view.id)}>
            {t("test.restart")}
          </Button>
        )}
      </div>
      {agent ? (
        <TrialContext value={{ agent, save }}>
          {view ? <Started key={view.id} initial={view} /> : <Opening agent={agent} onStarted={setView} />}
        </TrialContext>
      ) : (
        <Empty icon={FlaskConical} title={t("test.title")} text={t("test.unnamed")} />
      )}
    </section>
  );
}

function Opening({ agent, onStarted }: { agent: Agent; onStarted: (view: View) => void }) {
  const composer = useComposer({ agentId: agent.id, temporary: true, onStarted });
  return (
    <div className="column flex min-h-0 flex-1 flex-col overflow-y-auto pb-3 md:pb-5">
      <div className="my-auto flex flex-col items-center py-6 text-center">
        <Introduction agent={agent} />
      </div>
      <Composer composer={composer} />
    </div>
  );
}

function Started({ initial }: { initial: View }) {
  const { thread, dispatch } = useThread(initial.id, initial);
  return thread && thread !== "gone" && <OpenConversation embedded view={thread} dispatch={dispatch} />;
}
