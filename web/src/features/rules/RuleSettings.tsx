import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, ShieldAlert, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Override, Rule } from "@/api/types";
import { rules as strings } from "@/i18n/en/rules";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Row, Rows } from "@/ui/Rows";
import { Section } from "@/ui/Section";
import { toast, toastError } from "@/ui/Toasts";
import { OverrideDialog } from "./OverrideDialog";
import { replace, rulesQuery } from "./queries";
import { RuleDialog } from "./RuleDialog";

export function RuleSettings() {
  return (
    <Loaded query={useQuery(rulesQuery)}>
      {({ rules, overrides }) => (
        <>
          <RuleList rules={rules} />
          <OverrideList overrides={overrides} />
        </>
      )}
    </Loaded>
  );
}

function RuleList({ rules }: { rules: Rule[] }) {
  const { t } = useTranslation(strings);
  const [editing, setEditing] = useState<{ rule?: Rule }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("rules.add")}
    </Button>
  );
  return (
    <Section title={t("rules.title")} text={t("rules.text")} action={rules.length > 0 && add}>
      {rules.length === 0 ? (
        <Empty icon={ShieldAlert} title={t("rules.none")} text={t("rules.noneText")}>
          {add}
        </Empty>
      ) : (
        <Rows>
          {rules.map((rule, index) => (
            <Row
              // biome-ignore lint/suspicious/noArrayIndexKey: a rule has no id, and its row no state
              key={index}
              title={rule.name}
              badges={rule.risks?.map((risk) => <Badge key={risk}>{t(`levels.${risk}`)}</Badge>)}
              detail={[rule.tools || t("rules.anyTool"), rule.condition].filter(Boolean).join(" · ")}
            >
              <Buttons list="rules" item={rule} name={rule.name} onEdit={() => setEditing({ rule })} />
            </Row>
          ))}
        </Rows>
      )}
      {editing && <RuleDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function OverrideList({ overrides }: { overrides: Override[] }) {
  const { t } = useTranslation(strings);
  const [editing, setEditing] = useState<{ override?: Override }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("overrides.add")}
    </Button>
  );
  return (
    <Section title={t("overrides.title")} text={t("overrides.text")} action={add}>
      {overrides.length === 0 ? (
        <p className="rounded-card border border-dashed px-4 py-3 text-muted">{t("overrides.none")}</p>
      ) : (
        <Rows>
          {overrides.map((override, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: as for rules
            <Row key={index} title={override.tools} detail={t(`levels.${override.risk}`)}>
              <Buttons
                list="overrides"
                item={override}
                name={override.tools}
                onEdit={() => setEditing({ override })}
              />
            </Row>
          ))}
        </Rows>
      )}
      {editing && <OverrideDialog override={editing.override} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

interface ButtonsProps {
  list: "rules" | "overrides";
  item: Rule | Override;
  name: string;
  onEdit: () => void;
}

function Buttons({ list, item, name, onEdit }: ButtonsProps) {
  const { t } = useTranslation(strings);
  const remove = async () => {
    await replace(list, item);
    toast(t(`${list}.deleted`), {
      label: t("common.undo"),
      run: () => replace(list, undefined, item).catch(toastError),
    });
  };
  return (
    <>
      <IconButton icon={Pencil} label={t("common.editNamed", { name })} onClick={onEdit} />
      <IconButton
        icon={Trash2}
        label={t("common.actOn", { verb: t("common.delete"), name })}
        onClick={() => remove().catch(toastError)}
      />
    </>
  );
}
