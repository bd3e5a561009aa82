import { useQuery } from "@tanstack/react-query";
import { Pencil, RefreshCw, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { toolkitsQuery } from "@/api/queries";
import type { ChatToolkit, Toolkit } from "@/api/types";
import { castWords } from "@/i18n/en/participants";
import { onDemand } from "@/lib/onDemand";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { Rows } from "@/ui/Rows";
import type { ComposerState } from "../composer/useComposer";
import { ConnectButton } from "../integrations/ConnectButton";
import { castOf } from "./cast";
import { Group } from "./Group";
import { useAbilities } from "./useAbilities";

const ToolkitDialog = onDemand(() => import("../toolkits/ToolkitDialog"));

export function ToolkitList({ composer }: { composer: ComposerState }) {
  const { t } = useTranslation(castWords);
  const cast = castOf(composer);
  const abilities = useAbilities(composer);
  const mine = useQuery(toolkitsQuery).data ?? [];
  const [editing, setEditing] = useState<{ toolkit?: Toolkit }>();
  const all = new Map([...mine, ...(abilities.data?.toolkits ?? [])].map((kit) => [kit.id, kit]));

  const row = (kit: ChatToolkit) => {
    const { id, name, problem } = kit;
    const toolkit = mine.find((each) => each.id === id && each.editable);
    const count = t("picks.tools", { count: kit.tools.length });
    return (
      <li key={id} className="flex flex-wrap items-center gap-1 py-2.5 pr-2.5 pl-3.5">
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium">{name}</p>
          <p className={`wrap-anywhere text-xs ${problem ? "text-failed" : "text-muted"}`}>
            {problem
              ? t("panel.broken", { cause: problem })
              : kit.fromAgent
                ? t("panel.fromAgent", { count: kit.tools.length, name: composer.agent?.name })
                : count}
          </p>
        </div>
        {kit.unconnected && <ConnectButton toolkitId={id} />}
        {problem && (
          <IconButton icon={RefreshCw} label={t("common.tryAgain")} onClick={() => abilities.refetch()} />
        )}
        {toolkit && (
          <IconButton
            icon={Pencil}
            label={t("common.editNamed", { name })}
            onClick={() => setEditing({ toolkit })}
          />
        )}
        <IconButton icon={X} label={t("panel.remove", { name })} onClick={() => cast.setToolkit(id, false)} />
      </li>
    );
  };
  return (
    <Group
      title={t("settings.toolkits")}
      addLabel={t("panel.addToolkit")}
      createLabel={t("panel.newToolkit")}
      choices={[...all.values()].filter(({ id }) => !cast.has(id))}
      onAdd={(id) => cast.setToolkit(id, true)}
      onCreate={() => setEditing({})}
    >
      <Loaded query={abilities}>
        {({ toolkits }) => {
          const present = toolkits.filter(({ id, on }) => on && cast.has(id));
          return present.length > 0 ? (
            <Rows>{present.map(row)}</Rows>
          ) : (
            <p className="text-muted">{t("panel.noToolkits")}</p>
          );
        }}
      </Loaded>
      {editing && (
        <ToolkitDialog
          toolkit={editing.toolkit}
          onSaved={({ id }) => (editing.toolkit ? abilities.refetch() : cast.setToolkit(id, true))}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Group>
  );
}
