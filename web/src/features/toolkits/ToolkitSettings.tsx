import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Wrench } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { agentsQuery, refresh, toolkitsQuery } from "@/api/queries";
import type { Toolkit } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { ToolkitDialog } from "./ToolkitDialog";
import { ToolList } from "./ToolList";
import { useTools } from "./useTools";

export function ToolkitSettings() {
  const { t } = useTranslation();
  const toolkits = useQuery(toolkitsQuery);
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t("toolkits.add")}
    </Button>
  );
  return (
    <Section title={t("settings.toolkits")} text={t("toolkits.text")} action={add}>
      <Loaded query={toolkits}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Wrench} title={t("toolkits.none")} text={t("toolkits.noneText")} />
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
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<"test" | "edit">();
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
      detail={toolkit.url || t(toolkit.local ? "toolkits.local" : "toolkits.remote")}
    >
      <Button
        small
        variant="ghost"
        aria-label={t("toolkits.testNamed", { name })}
        onClick={() => setDialog("test")}
      >
        {t("common.test")}
      </Button>
      {toolkit.editable && (
        <>
          <IconButton
            icon={Pencil}
            label={t("common.editNamed", { name })}
            onClick={() => setDialog("edit")}
          />
          <RemoveButton name={name} consequence={t("toolkits.deleteText")} action={remove} />
        </>
      )}
      {dialog === "edit" && <ToolkitDialog toolkit={toolkit} onClose={close} />}
      {dialog === "test" && <ToolsDialog toolkit={toolkit} onClose={close} />}
    </Row>
  );
}

function ToolsDialog({ toolkit, onClose }: { toolkit: Toolkit; onClose: () => void }) {
  const tools = useTools(toolkit.id);
  return (
    <Dialog title={toolkit.name} onClose={onClose}>
      <Loaded query={tools}>{(list) => <ToolList tools={list} />}</Loaded>
    </Dialog>
  );
}
