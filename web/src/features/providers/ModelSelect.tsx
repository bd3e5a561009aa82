import { useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import { modelsQuery } from "@/api/queries";
import { SelectField } from "@/ui/Field";

type Props = ComponentProps<typeof SelectField> & {
  value: string;
  /** The words for picking no model. Without them, one must be picked. */
  blank?: string;
};

/** A form field that picks one of the connected models. */
export function ModelSelect({ blank, ...props }: Props) {
  const { t } = useTranslation();
  const models = useQuery(modelsQuery).data;
  const missing = models && props.value && !models.some(({ ref }) => ref === props.value);
  return (
    <SelectField {...props}>
      {blank && <option value="">{blank}</option>}
      {missing && <option value={props.value}>{t("models.missing", { ref: props.value })}</option>}
      {models?.map(({ ref, name, provider }) => (
        <option key={ref} value={ref}>
          {name} · {provider}
        </option>
      ))}
    </SelectField>
  );
}
