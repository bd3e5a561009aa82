import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { components } from "@/api/schema";
import { modelJobs } from "@/i18n/en/modelJobs";
import { SelectField } from "@/ui/Field";
import { Loaded } from "@/ui/Loaded";
import { Section } from "@/ui/Section";
import { toastError } from "@/ui/Toasts";
import { jobsQuery } from "./queries";

/** Chooses the vision, embedding and image models. */
export function ModelJobs() {
  const { t } = useTranslation(modelJobs);
  return (
    <Section title={t("title")} text={t("text")}>
      <Loaded query={useQuery(jobsQuery)}>
        {(jobs) => jobs.map((choice) => <JobSelect key={choice.job} choice={choice} />)}
      </Loaded>
    </Section>
  );
}

function JobSelect({ choice }: { choice: components["schemas"]["JobChoice"] }) {
  const { t } = useTranslation(modelJobs);
  const { job, ref, readOnly, candidates } = choice;
  const change = useMutation({
    mutationFn: (ref: string) => unwrap(api.PUT("/api/model-jobs", { body: { job, ref } })),
    onSuccess: () => refresh(jobsQuery),
    onError: toastError,
  });
  const empty = candidates.length === 0;
  return (
    <SelectField
      label={t(`${job}.label`)}
      help={readOnly ? t("fromConfig") : t(`${job}.${empty ? "missing" : "help"}`)}
      name={job}
      disabled={readOnly || empty}
      value={change.isPending ? change.variables : ref}
      onChange={(event) => change.mutate(event.target.value)}
    >
      {candidates.map(({ ref, name, provider }) => (
        <option key={ref} value={ref}>
          {name} · {provider}
        </option>
      ))}
      <option value="none">{t("none")}</option>
    </SelectField>
  );
}
