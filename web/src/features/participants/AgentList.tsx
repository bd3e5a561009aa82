import { useQuery } from "@tanstack/react-query";
import { Pencil, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { agentsQuery } from "@/api/queries";
import { castWords } from "@/i18n/en/participants";
import { Button, IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { Rows } from "@/ui/Rows";
import { AgentAvatar } from "../agents/AgentAvatar";
import { useOpenPanel } from "../chat/panel";
import type { ComposerState } from "../composer/useComposer";
import { castOf } from "./cast";
import { Group } from "./Group";

export function AgentList({ composer }: { composer: ComposerState }) {
  const { t } = useTranslation(castWords);
  const cast = castOf(composer);
  const query = useQuery(agentsQuery);
  const openPanel = useOpenPanel();
  return (
    <Group
      title={t("agents.title")}
      addLabel={t("panel.addAgent")}
      createLabel={t("agents.new")}
      choices={query.data?.filter(({ id }) => !cast.agents.includes(id)) ?? []}
      onAdd={cast.switchTo}
      onCreate={() => openPanel({ kind: "editor" })}
    >
      <Loaded query={query}>
        {(known) => (
          <Rows>
            {cast.agents.toSorted().map((id) => {
              const agent = known.find((each) => each.id === id);
              const name = agent?.name ?? id;
              const answers = id === composer.agentId;
              return (
                <li key={id} className="flex items-center gap-1 p-2.5">
                  <AgentAvatar agent={agent ?? { name }} />
                  <div className="ml-1.5 min-w-0 flex-1">
                    <p className="truncate font-medium">{name}</p>
                    <p className={`truncate text-xs ${agent && answers ? "text-accent" : "text-muted"}`}>
                      {agent ? (answers ? t("panel.answers") : agent.description) : t("agents.missingText")}
                    </p>
                  </div>
                  {agent && !answers && (
                    <Button
                      small
                      aria-label={t("panel.switchTo", { name })}
                      onClick={() => cast.switchTo(id)}
                    >
                      {t("panel.switch")}
                    </Button>
                  )}
                  {agent?.editable && (
                    <IconButton
                      icon={Pencil}
                      label={t("common.editNamed", { name })}
                      onClick={() => openPanel({ kind: "editor", agentId: id })}
                    />
                  )}
                  {cast.agents.length > 1 && (
                    <IconButton
                      icon={X}
                      label={t("panel.remove", { name })}
                      onClick={() => cast.removeAgent(id)}
                    />
                  )}
                </li>
              );
            })}
          </Rows>
        )}
      </Loaded>
    </Group>
  );
}
