import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { knowledgeWords } from "@/i18n/en/knowledge";
import { FieldGroup } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { collectionsQuery } from "../knowledge/queries";
import { Checklist } from "./Checklist";

export function KnowledgeFields({
  chosen,
  onChange,
}: {
  chosen: string[];
  onChange: (ids: string[]) => void;
}) {
  const { t } = useTranslation(knowledgeWords);
  const query = useQuery(collectionsQuery);
  return (
    <FieldGroup label={t("knowledge")} help={t(query.data?.length === 0 ? "agentNone" : "agentHelp")}>
      <Loaded query={query}>
        {(options) => <Checklist options={options} chosen={chosen} onChange={onChange} />}
      </Loaded>
    </FieldGroup>
  );
}
