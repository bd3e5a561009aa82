import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import { modifierKey } from "@/lib/keys";
import { Loaded } from "@/ui/Loaded";
import { Section } from "@/ui/Section";
import { Segments } from "@/ui/Segments";
import { toastError } from "@/ui/Toasts";
import { preferencesQuery } from "./queries";

type Key = "enter" | "mod-enter";

export function SendKey() {
  const { t } = useTranslation();
  const query = useQuery(preferencesQuery);
  const save = useMutation({
    mutationFn: (sendWith: Key) =>
      unwrap(api.PUT("/api/me/preferences", { body: { ...query.data, sendWith } })),
    onSuccess: () => refresh(preferencesQuery),
    onError: toastError,
  });
  return (
    <Section title={t("sendKey.title")}>
      <Loaded query={query}>
        {({ sendWith = "enter" }) => (
          <div className="max-w-sm">
            <Segments<Key>
              label={t("sendKey.label")}
              help={t("sendKey.help")}
              options={[
                { value: "enter", label: t("sendKey.enter") },
                { value: "mod-enter", label: t("sendKey.modEnter", { modifier: modifierKey().trim() }) },
              ]}
              value={save.isPending ? save.variables : sendWith}
              onChange={save.mutate}
            />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
