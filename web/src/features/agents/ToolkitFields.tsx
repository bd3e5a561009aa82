import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { toolkitsQuery } from "@/api/queries";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Disclosure } from "@/ui/Disclosure";
import { FieldGroup } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { ToolkitDialog } from "../toolkits/ToolkitDialog";
import { useTools } from "../toolkits/useTools";

interface Choice {
  toolkits: string[];
  preapproved: string[];
}

/** Picks an agent's toolkits, and the tools in them that may run without asking. */
export function ToolkitFields({
  toolkits,
  preapproved,
  onChange,
}: Choice & { onChange: (change: Partial<Choice>) => void }) {
  const { t } = useTranslation();
  const available = useQuery(toolkitsQuery);
  const [adding, setAdding] = useState(false);

  const pick = (id: string, on: boolean) =>
    onChange({
      toolkits: toggled(toolkits, id, on),
      preapproved: preapproved.filter((tool) => !tool.startsWith(`${id}/`)),
    });

  return (
    <FieldGroup label={t("settings.toolkits")} help={t("agents.toolkitsHelp")}>
      <Loaded query={available}>
        {(list) =>
          list.map(({ id, name }) => (
            <div key={id}>
              <Checkbox label={name} checked={toolkits.includes(id)} onChange={(on) => pick(id, on)} />
              {toolkits.includes(id) && (
                <div className="ml-6.5">
                  <Disclosure
                    summary={t("agents.preapproved", {
                      count: preapproved.filter((tool) => tool.startsWith(`${id}/`)).length,
                    })}
                  >
                    <Preapproval toolkitId={id} preapproved={preapproved} onChange={onChange} />
                  </Disclosure>
                </div>
              )}
            </div>
          ))
        }
      </Loaded>
      <Button small icon={Plus} onClick={() => setAdding(true)}>
        {t("toolkits.add")}
      </Button>
      {adding && <ToolkitDialog onSaved={({ id }) => pick(id, true)} onClose={() => setAdding(false)} />}
    </FieldGroup>
  );
}

interface PreapprovalProps {
  toolkitId: string;
  preapproved: string[];
  onChange: (change: Partial<Choice>) => void;
}

function Preapproval({ toolkitId, preapproved, onChange }: PreapprovalProps) {
  const { t } = useTranslation();
  const tools = useTools(toolkitId);
  return (
    <div className="my-2 space-y-1.5">
      <p className="text-muted text-xs/5">{t("agents.preapprovedHelp")}</p>
      <Loaded query={tools}>
        {(list) =>
          list.map(({ name, description, readOnly }) => (
            <Checkbox
              key={name}
              label={readOnly ? t("agents.readOnlyTool", { name }) : name}
              help={description}
              checked={preapproved.includes(`${toolkitId}/${name}`)}
              onChange={(on) => onChange({ preapproved: toggled(preapproved, `${toolkitId}/${name}`, on) })}
            />
          ))
        }
      </Loaded>
    </div>
  );
}
