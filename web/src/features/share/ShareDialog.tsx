import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Share, SharedPage } from "@/api/types";
import { useFields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { SelectField } from "@/ui/Field";
import { Form } from "@/ui/Form";
import { ErrorNote, Note } from "@/ui/Note";
import { Segments } from "@/ui/Segments";
import { ShownOnce } from "@/ui/ShownOnce";
import { QuestionPicker } from "./QuestionPicker";
import { SharedMessageView } from "./SharedMessageView";
import { linkTo, ShareLinks, sharesQuery } from "./ShareLinks";

const DAY_MS = 86_400_000;
const LIFETIMES = [1, 7, 30];

/** Choose, preview, and only then get the link. */
export default function ShareDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { t } = useTranslation();
  const shares = useQuery(sharesQuery(id));
  const { values, set, bind } = useFields({
    whole: true,
    chosen: [] as string[],
    audience: "users",
    days: "",
  });
  const questions = values.whole ? undefined : values.chosen;

  const preview = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/conversations/{id}/shares/preview", { ...byId(id), body: { questions } })),
  });
  const create = useMutation({
    mutationFn: () => {
      const expiresAt = values.days ? Date.now() + Number(values.days) * DAY_MS : undefined;
      const audience = values.audience as Share["audience"];
      const body = { questions, audience, expiresAt, digest: preview.data?.digest };
      return unwrap(api.POST("/api/conversations/{id}/shares", { ...byId(id), body }));
    },
    onSuccess: () => refresh(sharesQuery(id)),
  });
  const back = () => {
    preview.reset();
    create.reset();
  };
  const audiences = [
    "project",
    "users",
    ...(shares.data?.publicAllowed ? (["anyone"] as const) : []),
  ] as const;

  const choose = (
    <div className="space-y-6">
      <Form
        onSubmit={preview.mutate}
        error={preview.error}
        actions={
          <Button type="submit" variant="primary" busy={preview.isPending}>
            {t("share.preview")}
          </Button>
        }
      >
        <Segments
          label={t("share.what")}
          options={[
            { value: true, label: t("share.whole") },
            { value: false, label: t("share.chosen") },
          ]}
          value={values.whole}
          onChange={(whole) => set({ whole })}
        />
        {!values.whole && (
          <QuestionPicker id={id} chosen={values.chosen} onChange={(chosen) => set({ chosen })} />
        )}
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField label={t("share.audience")} {...bind("audience")}>
            {audiences.map((audience) => (
              <option key={audience} value={audience}>
                {t(`share.audiences.${audience}`)}
              </option>
            ))}
          </SelectField>
          <SelectField label={t("share.expires")} {...bind("days")}>
            <option value="">{t("share.never")}</option>
            {LIFETIMES.map((count) => (
              <option key={count} value={count}>
                {t("share.days", { count })}
              </option>
            ))}
          </SelectField>
        </div>
      </Form>
      <ErrorNote error={shares.error} onRetry={shares.refetch} />
      <ShareLinks id={id} />
    </div>
  );
  const confirm = preview.data && (
    <Form
      onSubmit={create.mutate}
      error={create.error}
      actions={
        <>
          <Button onClick={back}>{t("share.back")}</Button>
          <Button type="submit" variant="primary" autoFocus busy={create.isPending}>
            {t("share.create")}
          </Button>
        </>
      }
    >
      <Note>{t("share.caution")}</Note>
      <Preview page={preview.data} />
    </Form>
  );
  const done = create.data && (
    <ShownOnce
      label={t("share.link")}
      value={linkTo(create.data, shares.data?.baseUrl)}
      help={t("share.made")}
      onDone={onClose}
    />
  );
  return (
    <Dialog title={t("share.title")} onClose={onClose}>
      {done ?? confirm ?? choose}
    </Dialog>
  );
}

function Preview({ page: { title, items, messageCount } }: { page: SharedPage }) {
  const { t } = useTranslation();
  const more = messageCount - items.length;
  return (
    <section
      aria-label={t("share.preview")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
      tabIndex={0}
      className="max-h-[42dvh] overflow-y-auto rounded-card border p-4"
    >
      <p className="mb-4 truncate font-medium">{title}</p>
      {items.map((message, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a snapshot has no ids, and never changes
        <SharedMessageView key={index} message={message} />
      ))}
      {more > 0 && <p className="text-muted">{t("share.more", { count: more })}</p>}
    </section>
  );
}
