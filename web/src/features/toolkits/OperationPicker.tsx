import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { components } from "@/api/schema";
import { connections } from "@/i18n/en/connections";
import { toggled } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { FieldGroup } from "@/ui/Field";
import { Scrollable } from "@/ui/Scrollable";
import { Filter, matches } from "./Filter";

const SHOWN = 100;

interface OperationPickerProps {
  operations: components["schemas"]["Candidate"][];
  picked: string[];
  onChange: (picked: string[]) => void;
}

export function OperationPicker({ operations, picked, onChange }: OperationPickerProps) {
  const { t } = useTranslation(connections);
  const [filter, setFilter] = useState("");
  // What was ticked at the start comes first, or it might be among those not shown.
  const [first] = useState(picked);
  const found = operations
    .filter(({ name, method, path, summary }) => matches(filter, name, method, path, summary))
    .toSorted((a, b) => Number(first.includes(b.name)) - Number(first.includes(a.name)));
  const names = found.filter(({ problem }) => !problem).map(({ name }) => name);
  const others = picked.filter((name) => !names.includes(name));
  const all = names.length > 0 && names.length === picked.length - others.length;
  return (
    <FieldGroup
      label={t("spec.operations")}
      help={t("spec.chosen", { chosen: picked.length, total: operations.length })}
    >
      <div className="flex gap-2">
        <Filter label={t("spec.filter")} value={filter} onChange={setFilter} />
        <Button disabled={names.length === 0} onClick={() => onChange(all ? others : [...others, ...names])}>
          {t(all ? "spec.untickAll" : "spec.tickAll")}
        </Button>
      </div>
      <Scrollable className="max-h-64 rounded-card border">
        <ul className="divide-y">
          {found.slice(0, SHOWN).map(({ name, method, path, summary, problem }) => {
            const route = (
              <span className="font-mono text-xs/5">
                <span className="font-semibold">{method}</span> {path}
              </span>
            );
            return (
              <li key={name} className="px-3.5 py-1.5">
                {problem ? (
                  <div className="wrap-anywhere pl-6.5 text-muted">
                    {route}
                    <p className="text-failed text-xs/5">{problem}</p>
                  </div>
                ) : (
                  <Checkbox
                    label={route}
                    help={summary}
                    checked={picked.includes(name)}
                    onChange={(on) => onChange(toggled(picked, name, on))}
                  />
                )}
              </li>
            );
          })}
          {(found.length === 0 || found.length > SHOWN) && (
            <li className="px-3.5 py-2 text-muted">
              {found.length === 0 ? t("common.noMatch") : t("spec.more", { count: found.length - SHOWN })}
            </li>
          )}
        </ul>
      </Scrollable>
    </FieldGroup>
  );
}
