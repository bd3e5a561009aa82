import { useTranslation } from "react-i18next";
import type { Model } from "@/api/types";
import { Checkbox } from "@/ui/Checkbox";
import { NumberField, SelectField } from "@/ui/Field";
import { chats, kindOf, kinds } from "./selection";

const prices = ["input", "output", "cachedInput", "cacheWrite"] as const;
const abilities = ["tools", "vision", "reasoning"] as const;

interface FactsProps {
  model: Model;
  onChange: (model: Model) => void;
}

/** Edits what Parley believes about a model. */
export function ModelFacts({ model, onChange }: FactsProps) {
  const { t } = useTranslation();
  return (
    <div className="space-y-3 py-3">
      <SelectField
        label={t("models.kind")}
        name="modelKind"
        value={kindOf(model)}
        onChange={({ target }) => onChange({ ...model, kind: kinds[target.selectedIndex] })}
      >
        {kinds.map((kind) => (
          <option key={kind} value={kind}>
            {t(`models.kinds.${kind}`)}
          </option>
        ))}
      </SelectField>
      {chats(model) && <ChatFacts model={model} onChange={onChange} />}
    </div>
  );
}

function ChatFacts({ model, onChange }: FactsProps) {
  const { t } = useTranslation();
  const set = (change: Partial<Model>) => onChange({ ...model, ...change });
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <NumberField
          label={t("models.window")}
          name="contextWindow"
          required
          min={512}
          value={model.contextWindow}
          onChange={(contextWindow = model.contextWindow) => set({ contextWindow })}
        />
        <NumberField
          label={t("models.maxOutput")}
          name="maxOutput"
          min={0}
          value={model.maxOutput}
          onChange={(maxOutput) => set({ maxOutput })}
        />
        {prices.map((price) => (
          <NumberField
            key={price}
            label={t(`models.price.${price}`)}
            name={price}
            min={0}
            step="any"
            value={model.prices?.[price]}
            onChange={(value = 0) =>
              set({ prices: { input: 0, output: 0, ...model.prices, [price]: value } })
            }
          />
        ))}
      </div>
      <p className="text-muted text-xs/5">{t("models.factsHelp")}</p>
      <div className="flex flex-wrap gap-x-5">
        {abilities.map((ability) => (
          <Checkbox
            key={ability}
            label={t(`models.${ability}`)}
            checked={model[ability]}
            onChange={(on) => set({ [ability]: on })}
          />
        ))}
      </div>
    </>
  );
}
