import { Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { hasStatus } from "@/api/error";
import { Loaded } from "@/ui/Loaded";
import { DeadEnd } from "../shell/DeadEnd";
import { DocumentPage } from "../shell/Page";
import { AgentForm } from "./AgentForm";
import { AgentMissing } from "./AgentMissing";
import { useAgent } from "./useAgent";

/** The page that edits an agent or, without an id, creates one. */
export default function AgentEditor({ id }: { id?: string }) {
  const { t } = useTranslation();
  const agent = useAgent(id);

  if (hasStatus(agent.error, 404)) return <AgentMissing />;
  if (agent.data && !agent.data.editable) {
    return <DeadEnd icon={Lock} title={t("agents.locked")} text={t("agents.lockedText")} />;
  }
  return (
    <DocumentPage title={t(id ? "agents.edit" : "agents.new")}>
      {id ? (
        <Loaded query={agent}>{(saved) => <AgentForm key={saved.version} agent={saved} />}</Loaded>
      ) : (
        <AgentForm />
      )}
    </DocumentPage>
  );
}
