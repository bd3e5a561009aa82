import { useTranslation } from "react-i18next";
import { useAgent } from "../agents/useAgent";

/** Names the agent that gave an answer, in a chat that has several. */
export function Author({ id }: { id: string }) {
  const { t } = useTranslation();
  const agent = useAgent(id);
  return (
    <p className="mb-1 h-5 truncate font-medium">{agent.error ? t("chat.formerAgent") : agent.data?.name}</p>
  );
}
