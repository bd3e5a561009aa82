import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { FileLimits } from "@/api/types";
import { fileWords } from "@/i18n/en/files";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { NumberField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Loaded } from "@/ui/Loaded";
import { Section } from "@/ui/Section";
import { toast } from "@/ui/Toasts";

export function FileSettings() {
  const { t } = useTranslation(fileWords);
  const query = useQuery({
    queryKey: ["file limits"],
    queryFn: () => unwrap(api.GET("/api/file-limits")),
    gcTime: 0,
  });
  return (
    <Section title={t("settings.files")} text={t("limits.intro")}>
      <Loaded query={query}>{(limits) => <Limits initial={limits} />}</Loaded>
    </Section>
  );
}

function Limits({ initial }: { initial: FileLimits }) {
  const { t } = useTranslation(fileWords);
  const { values: body, set } = useFields(initial);
  const save = useMutation({
    mutationFn: () => unwrap(api.PUT("/api/file-limits", { body })),
    onSuccess: () => toast(t("limits.saved")),
  });
  const actions = (
    <Button type="submit" variant="primary" busy={save.isPending}>
      {t("common.save")}
    </Button>
  );
  return (
    <Form onSubmit={save.mutate} error={save.error} actions={actions}>
      <div className="grid gap-5 sm:grid-cols-2">
        {(["count", "megabytes"] as const).map((name) => (
          <NumberField
            key={name}
            name={name}
            label={t(`limits.${name}`)}
            required
            min={1}
            max={{ count: 50, megabytes: 100 }[name]}
            value={body[name]}
            onChange={(value) => set({ [name]: value })}
          />
        ))}
      </div>
    </Form>
  );
}
