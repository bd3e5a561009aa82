import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { components } from "@/api/schema";
import { web } from "@/i18n/en/web";
import { useFields } from "@/lib/useFields";
import { Advanced } from "@/ui/Advanced";
import { Button } from "@/ui/Button";
import { SelectField, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Loaded } from "@/ui/Loaded";
import { Note } from "@/ui/Note";
import { Section } from "@/ui/Section";

type Search = components["schemas"]["Search"];
type Saved = components["schemas"]["SearchSettings"];

const engines = ["provider", "searxng", "brave", "tavily", "none"] as const;
const keyPages: Partial<Record<Search["engine"], string>> = {
  brave: "https://api-dashboard.search.brave.com",
  tavily: "https://app.tavily.com",
};

const searchQuery = queryOptions({
  queryKey: ["web-search"],
  queryFn: () => unwrap(api.GET("/api/web/search")),
});

export function WebSettings() {
  const { t } = useTranslation(web);
  return (
    <Section title={t("title")} text={t("intro")}>
      <Loaded query={useQuery(searchQuery)}>{(saved) => <SearchForm saved={saved} />}</Loaded>
    </Section>
  );
}

function SearchForm({ saved }: { saved: Saved }) {
  const { t } = useTranslation(web);
  const { values, set, bind } = useFields<Search>({ engine: saved.engine, url: saved.url });
  const test = useMutation({
    mutationFn: (body: Search) => unwrap(api.POST("/api/web/search/test", { body })),
  });
  const save = useMutation({
    mutationFn: (body: Search) => unwrap(api.PUT("/api/web/search", { body })),
    onSuccess: () => refresh(searchQuery),
  });
  const send = (request: typeof test | typeof save) => {
    test.reset();
    save.reset();
    request.mutate(values);
  };
  // An outcome is news only until something is changed.
  const [tested, stored] = [test.variables === values, save.variables === values];
  const { engine } = values;
  const keyPage = keyPages[engine];
  const hasKey = saved.hasKey && saved.engine === engine;

  const actions = (
    <>
      {engine !== "none" && (
        <Button busy={test.isPending} onClick={() => send(test)}>
          {t("test")}
        </Button>
      )}
      {!saved.readOnly && (
        <Button type="submit" variant="primary" busy={save.isPending}>
          {t("save")}
        </Button>
      )}
    </>
  );
  const keyHelp = (
    <>
      {t(hasKey ? "keyKept" : "keyHelp")}{" "}
      <a href={keyPage} target="_blank" rel="noreferrer" className="text-accent underline">
        {t("getKey")}
      </a>
    </>
  );
  return (
    <Form
      onSubmit={() => send(save)}
      error={stored ? save.error : tested ? test.error : null}
      actions={actions}
    >
      {saved.readOnly && <Note>{t("fromConfig")}</Note>}
      <fieldset disabled={saved.readOnly} className="min-w-0 space-y-5">
        <SelectField
          label={t("engine")}
          help={t(`engines.${engine}.help`)}
          name="engine"
          value={engine}
          onChange={({ target }) => {
            const chosen = engines[target.selectedIndex];
            set({ engine: chosen, url: chosen === saved.engine ? saved.url : undefined, apiKey: undefined });
          }}
        >
          {engines.map((name) => (
            <option key={name} value={name}>
              {t(`engines.${name}.name`)}
            </option>
          ))}
        </SelectField>
        {engine === "searxng" && (
          <TextField label={t("address")} help={t("addressHelp")} type="url" required {...bind("url")} />
        )}
        {keyPage && !saved.readOnly && (
          <>
            <TextField
              label={t("apiKey")}
              help={keyHelp}
              type="password"
              autoComplete="new-password"
              required={!hasKey}
              {...bind("apiKey")}
            />
            <Advanced label={t("advanced")}>
              <TextField label={t("address")} help={t("proxyHelp")} type="url" {...bind("url")} />
            </Advanced>
          </>
        )}
      </fieldset>
      {((tested && test.isSuccess) || (stored && save.isSuccess)) && (
        <Note tone="done" role="status">
          {test.data ? t("found", { count: test.data.results }) : t("saved")}
        </Note>
      )}
    </Form>
  );
}
