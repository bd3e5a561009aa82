import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { modelsQuery } from "@/api/queries";
import type { Model, Preset, Provider } from "@/api/types";
import { Advanced } from "@/ui/Advanced";
import { Button } from "@/ui/Button";
import { SelectField, TextField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { ConnectionFields } from "./ConnectionFields";
import { ModelList } from "./ModelList";
import { PullModel } from "./PullModel";
import { chats, chosenModels, mainModel } from "./selection";
import { useProviderDraft } from "./useProviderDraft";

interface ProviderFormProps {
  preset: Preset;
  provider?: Provider;
  saveLabel: string;
  onSaved: () => void;
}

/** Brings the next step into view, which the list of models may have pushed off the screen. */
function lead(button: HTMLElement | null) {
  button?.parentElement?.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) button?.focus();
}

/** First connects and lists the models; then picks among them, tests one and saves. */
export function ProviderForm({ preset, provider, saveLabel, onSaved }: ProviderFormProps) {
  const { t } = useTranslation();
  const { fields, name, setName, selection, setSelection, discover, test, save, forget } = useProviderDraft(
    preset,
    provider,
  );
  const isFirst = useQuery(modelsQuery).data?.length === 0;
  const [picking, setPicking] = useState(Boolean(provider));
  const main = mainModel(selection);
  const mains = chosenModels(selection).filter((model) => !isFirst || chats(model));
  const offerPull = preset.suggestedPull && discover.isSuccess && !selection.models.some(chats);

  const list = () => {
    forget();
    discover.mutate(undefined, { onSuccess: () => setPicking(true) });
  };
  const check = (model: Model, onSuccess?: () => void) => {
    forget();
    test.mutate(model, { onSuccess });
  };
  const store = () => {
    forget();
    save.mutate(isFirst && main && chats(main) ? main.id : undefined, { onSuccess: onSaved });
  };
  // A new provider is saved only once it has answered, unless the admin insists.
  const submit = () => (!main ? list() : provider ? store() : check(main, store));

  const actions = main ? (
    <>
      <Button variant="ghost" className="mr-auto -ml-2 px-2!" busy={discover.isPending} onClick={list}>
        {t("models.list")}
      </Button>
      {test.isError && !provider && <Button onClick={store}>{t("models.saveAnyway")}</Button>}
      <Button disabled={test.isPending} onClick={() => check(main)}>
        {t("common.test")}
      </Button>
      <Button
        ref={provider ? undefined : lead}
        type="submit"
        variant="primary"
        busy={test.isPending || save.isPending}
      >
        {test.isPending ? t("models.testing") : saveLabel}
      </Button>
    </>
  ) : (
    <>
      {discover.isError && !picking && (
        <Button onClick={() => setPicking(true)}>{t("models.typeInstead")}</Button>
      )}
      <Button type="submit" variant={picking ? "secondary" : "primary"} busy={discover.isPending}>
        {t(picking ? "models.list" : "models.connect")}
      </Button>
    </>
  );

  return (
    <Form onSubmit={submit} error={save.error ?? test.error ?? discover.error} actions={actions}>
      <ConnectionFields preset={preset} fields={fields} hasKey={provider?.hasKey} />
      {offerPull && (
        <PullModel connection={fields.values} suggested={preset.suggestedPull ?? ""} onPulled={list} />
      )}
      {picking && (!offerPull || selection.models.length > 0) && (
        <ModelList selection={selection} onChange={setSelection} />
      )}
      {main && mains.length > 1 && (
        <SelectField
          label={t(isFirst ? "models.default" : "models.toTest")}
          name="defaultModel"
          value={main.id}
          onChange={(event) => setSelection({ ...selection, main: event.target.value })}
        >
          {mains.map(({ id, name }) => (
            <option key={id} value={id}>
              {name || id}
            </option>
          ))}
        </SelectField>
      )}
      {main && (
        <Advanced label={t("common.advanced")}>
          <TextField
            label={t("common.name")}
            help={t("models.nameHelp")}
            name="name"
            required
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Advanced>
      )}
      {test.isSuccess && (
        <Note tone="done" role="status">
          {t("models.tested", { model: test.variables.name || test.variables.id })}
        </Note>
      )}
    </Form>
  );
}
