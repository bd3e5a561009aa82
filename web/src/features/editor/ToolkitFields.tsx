import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { toolkitsQuery } from "@/api/queries";
import { editor } from "@/i18n/en/editor";
import { onDemand } from "@/lib/onDemand";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Disclosure } from "@/ui/Disclosure";
import { FieldGroup } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { ErrorNote } from "@/ui/Note";
import { abilitiesQuery } from "../participants/useAbilities";
import { useWithMissing } from "./Checklist";

const ToolkitDialog = onDemand(() => import("../toolkits/ToolkitDialog"));

/** These have a switch of their own. */
const SWITCHED = ["todos", "memory"];

interface Choice {
  /** Whole toolkits by id, and single tools as toolkit/tool. */
  toolkits: string[];
  preapproved: string[];
}

type Props = Choice & { onChange: (change: Partial<Choice>) => void };

const kitOf = (ref: string) => ref.split("/")[0] ?? "";
const outside = (refs: string[], id: string) => refs.filter((ref) => kitOf(ref) !== id);

/** Picks an agent's toolkits or single tools, and those that may run without asking. */
export function ToolkitFields(props: Props) {
  const { toolkits, preapproved, onChange } = props;
  const { t } = useTranslation(editor);
  const available = useQuery(toolkitsQuery);
  const abilities = useQuery(abilitiesQuery("assistant"));
  const withMissing = useWithMissing();
  const [adding, setAdding] = useState(false);
  const chosen = toolkits.map(kitOf);

  const pick = (id: string, on: boolean) =>
    onChange({ toolkits: toggled(outside(toolkits, id), id, on), preapproved: outside(preapproved, id) });
  const summary = (id: string) => {
    const some = toolkits.length - outside(toolkits, id).length;
    const count = preapproved.length - outside(preapproved, id).length;
    const tools = toolkits.includes(id) ? t("tools.all") : t("tools.some", { count: some });
    return count > 0 ? `${tools} · ${t("tools.preapproved", { count })}` : tools;
  };

  return (
    <FieldGroup label={t("settings.toolkits")} help={t("toolkitsHelp")}>
      <ErrorNote error={available.error} onRetry={available.refetch} />
      <Loaded query={abilities}>
        {(all) => {
          const builtin = all.toolkits.filter(
            ({ id, builtin }) => builtin && (!SWITCHED.includes(id) || chosen.includes(id)),
          );
          const options = [
            ...(available.data ?? []),
            ...builtin.toSorted((a, b) => a.name.localeCompare(b.name)),
          ];
          return withMissing(options, available.data ? chosen : []).map(({ id, name, description }) => (
            <div key={id}>
              <Checkbox
                label={name}
                help={description}
                checked={chosen.includes(id)}
                onChange={(on) => pick(id, on)}
              />
              {chosen.includes(id) && builtin.find((kit) => kit.id === id)?.tools.length !== 1 && (
                <div className="ml-6.5">
                  <Disclosure summary={summary(id)}>
                    <Tools id={id} {...props} />
                  </Disclosure>
                </div>
              )}
            </div>
          ));
        }}
      </Loaded>
      <Button small icon={Plus} onClick={() => setAdding(true)}>
        {t("toolkits.add")}
      </Button>
      {adding && <ToolkitDialog onSaved={({ id }) => pick(id, true)} onClose={() => setAdding(false)} />}
    </FieldGroup>
  );
}

function Tools({ id, toolkits, preapproved, onChange }: Props & { id: string }) {
  const { t } = useTranslation(editor);
  const query = useQuery({
    ...abilitiesQuery("assistant", { toolkits: [id] }),
    select: (all) => all.toolkits.find((kit) => kit.id === id),
  });
  const refs = query.data?.tools.map(({ name }) => `${id}/${name}`) ?? [];
  const used = toolkits.includes(id) ? refs : toolkits.filter((ref) => kitOf(ref) === id);
  const setUsed = (ref: string, on: boolean) => {
    const next = toggled(used, ref, on);
    onChange({
      toolkits: [...outside(toolkits, id), ...(refs.every((each) => next.includes(each)) ? [id] : next)],
      preapproved: next.length > 0 ? toggled(preapproved, ref, false) : outside(preapproved, id),
    });
  };
  return (
    <Loaded query={query}>
      {(kit) => (
        <ul className="my-2 divide-y rounded-card border px-3">
          {kit?.problem && (
            <li className="wrap-anywhere py-2 text-failed">{t("tools.broken", { cause: kit.problem })}</li>
          )}
          {kit?.tools.map(({ name, description, asks }) => {
            const ref = `${id}/${name}`;
            return (
              <li key={name} aria-label={name} className="flex items-start justify-between gap-3 py-2">
                <Checkbox
                  label={name}
                  help={description}
                  checked={used.includes(ref)}
                  onChange={(on) => setUsed(ref, on)}
                />
                <div className="shrink-0 text-muted text-xs/5">
                  {!asks && t("tools.reads")}
                  {asks && used.includes(ref) && (
                    <Checkbox
                      label={t("tools.preapprove")}
                      checked={preapproved.includes(ref)}
                      onChange={(on) => onChange({ preapproved: toggled(preapproved, ref, on) })}
                    />
                  )}
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </Loaded>
  );
}
