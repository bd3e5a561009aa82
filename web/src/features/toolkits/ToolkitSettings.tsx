import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Wrench } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery, refresh, toolkitsQuery } from "@/api/queries";
import type { Toolkit } from "@/api/types";
import { connections } from "@/i18n/en/connections";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { ToolkitDialog } from "./ToolkitDialog";
import { ToolsDialog } from "./ToolsDialog";

export function ToolkitSettings() {
  const { t } = useTranslation(connections);
  const toolkits = useQuery(toolkitsQuery);
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t("toolkits.add")}
    </Button>
  );
  return (
    <Section title={t("settings.toolkits")} text={t("kit.text")} action={add}>
      <Loaded query={toolkits}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Wrench} title={t("kit.none")} text={t("kit.noneText")} />
          ) : (
            <Rows>
              {list.map((toolkit) => (
                <ToolkitRow key={toolkit.id} toolkit={toolkit} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {adding && <ToolkitDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function ToolkitRow({ toolkit }: { toolkit: Toolkit }) {
  const { t } = useTranslation(connections);
  const [dialog, setDialog] = useState<"tools" | "edit">();
  const close = () => setDialog(undefined);
  const { id, name } = toolkit;
  const remove = async () => {
    await unwrap(api.DELETE("/api/toolkits/{id}", byId(id)));
    await refresh(toolkitsQuery, agentsQuery);
  };
  const origin = toolkit.source === "config" ? "fromConfig" : toolkit.shared ? "shared" : "private";
  return (
    <Row
      title={name}
      badges={<Badge>{t(`common.${origin}`)}</Badge>}
      detail={toolkit.url || t(toolkit.local ? "kit.local" : `kit.remote.${toolkit.kind}`)}
    >
      <Button
        small
        variant="ghost"
        aria-label={t("kit.toolsOf", { name })}
        onClick={() => setDialog("tools")}
      >
        {t("kit.tools")}
      </Button>
      {toolkit.editable && (
        <>
          <IconButton
            icon={Pencil}
            label={t("common.editNamed", { name })}
            onClick={() => setDialog("edit")}
          />
          <RemoveButton name={name} consequence={t("kit.deleteText")} action={remove} />
        </>
      )}
      {dialog === "edit" && <ToolkitDialog toolkit={toolkit} onClose={close} />}
      {dialog === "tools" && <ToolsDialog toolkit={toolkit} onClose={close} />}
    </Row>
  );
}
