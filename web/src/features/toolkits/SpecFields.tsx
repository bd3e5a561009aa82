import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { Toolkit } from "@/api/types";
import { connections } from "@/i18n/en/connections";
import { isComposing } from "@/lib/keys";
import type { Fields } from "@/lib/useFields";
import { Button } from "@/ui/Button";
import { TextArea, TextField } from "@/ui/Field";
import { ErrorNote } from "@/ui/Note";
import { Segments } from "@/ui/Segments";
import { Skeleton } from "@/ui/Skeleton";
import type { Draft, SpecSource } from "./draft";
import { OperationPicker } from "./OperationPicker";

const MAX_BYTES = 20 * 2 ** 20;
const ways = ["address", "file", "paste"] as const;

/** Takes an OpenAPI document, and lets the user tick its operations. */
export function SpecFields({
  fields: { values, set },
  toolkit,
}: {
  fields: Fields<Draft>;
  toolkit?: Toolkit;
}) {
  const { t } = useTranslation(connections);
  const [way, setWay] = useState<(typeof ways)[number]>(toolkit && !toolkit.specUrl ? "file" : "address");
  const [specUrl, setSpecUrl] = useState(toolkit?.specUrl ?? "");
  const [text, setText] = useState("");

  const saved = useQuery({
    queryKey: ["spec", toolkit?.id],
    queryFn: () => unwrap(api.POST("/api/toolkits/spec", { body: { id: toolkit?.id } })),
    enabled: Boolean(toolkit),
    staleTime: "static",
    gcTime: 0,
  });
  const read = useMutation({
    mutationFn: async (given: SpecSource | File) => {
      if (given instanceof File && given.size > MAX_BYTES) throw new Error(t("spec.tooLarge"));
      const source = given instanceof File ? { spec: await given.text() } : given;
      return { source, spec: await unwrap(api.POST("/api/toolkits/spec", { body: source })) };
    },
    onSuccess: ({ source, spec }) =>
      set({
        source,
        operations: values.operations.filter((name) =>
          spec.operations.some((o) => o.name === name && !o.problem),
        ),
        name: values.name || spec.title,
        url: values.url || spec.url,
        authUrl: values.authUrl || spec.authUrl || "",
        tokenUrl: values.tokenUrl || spec.tokenUrl || "",
      }),
  });
  const spec = read.isIdle ? saved.data : read.data?.spec;
  const readButton = (source: SpecSource, className?: string) => (
    <Button
      className={className}
      disabled={!source.spec && !source.specUrl}
      busy={read.isPending}
      onClick={() => read.mutate(source)}
    >
      {t("spec.read")}
    </Button>
  );

  return (
    <>
      <Segments
        label={t("spec.title")}
        help={t("spec.help")}
        options={ways.map((value) => ({ value, label: t(`spec.from.${value}`) }))}
        value={way}
        onChange={setWay}
      />
      {way === "address" && (
        <div className="grid grid-cols-[1fr_auto] items-start gap-2">
          <TextField
            label={t("spec.address")}
            name="specUrl"
            inputMode="url"
            placeholder="https://api.example.com/openapi.json"
            value={specUrl}
            onChange={(event) => setSpecUrl(event.target.value.trim())}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || isComposing(event)) return;
              event.preventDefault();
              read.mutate({ specUrl });
            }}
          />
          {readButton({ specUrl }, "mt-6.5")}
        </div>
      )}
      {way === "file" && (
        <input
          type="file"
          aria-label={t("spec.file")}
          accept=".json,.yaml,.yml"
          className="block w-full text-muted file:mr-3 file:h-9 file:rounded-control file:border file:border-edge file:bg-raised file:px-3.5 file:font-medium file:text-ink"
          onChange={({ target }) => target.files?.[0] && read.mutate(target.files[0])}
        />
      )}
      {way === "paste" && (
        <div className="space-y-2">
          <TextArea
            label={t("spec.text")}
            name="spec"
            rows={6}
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          {readButton({ spec: text })}
        </div>
      )}
      <ErrorNote error={read.isIdle ? saved.error : read.error} />
      {(read.isPending || saved.isLoading) && <Skeleton />}
      {spec && (
        <OperationPicker
          operations={spec.operations}
          picked={values.operations}
          onChange={(operations) => set({ operations })}
        />
      )}
    </>
  );
}
