import { useQuery } from "@tanstack/react-query";
import { use } from "react";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "@/api/client";
import type { SentMessage } from "@/api/types";
import { inspector } from "@/i18n/en/inspector";
import { MessageIdContext } from "@/parts/message";
import { useRun } from "@/parts/run";
import { Arguments } from "@/parts/tool-call/Arguments";
import { indentJson } from "@/parts/tool-call/json";
import { Payload } from "@/parts/tool-call/Payload";
import { Disclosure } from "@/ui/Disclosure";
import { Loaded } from "@/ui/Loaded";

/** One request to the model, as its agent's editors may see it. */
export function Sent({ step }: { step: number }) {
  const { t } = useTranslation(inspector);
  const path = { id: useRun().conversationId, messageId: use(MessageIdContext), step };
  const query = useQuery({
    queryKey: ["request", path],
    queryFn: () =>
      unwrap(api.GET("/api/conversations/{id}/messages/{messageId}/sent/{step}", { params: { path } })),
  });
  return (
    <Loaded query={query}>
      {({ system, tools, messages }) => (
        <div className="mt-2 space-y-2">
          {system && <Payload label={t("sent.instructions")} text={system} />}
          {tools.length > 0 && (
            <Disclosure summary={t("sent.tools", { count: tools.length })}>
              <div className="mt-1 border-l pl-3">
                {tools.map(({ name, description, schema }) => (
                  <Disclosure key={name} summary={<code className="truncate text-code">{name}</code>}>
                    <div className="space-y-2 pt-1 pb-2">
                      <p className="wrap-anywhere whitespace-pre-line text-xs/5">{description}</p>
                      <Payload label={t("sent.schema")} text={indentJson(JSON.stringify(schema ?? {}))} />
                    </div>
                  </Disclosure>
                ))}
              </div>
            </Disclosure>
          )}
          <Disclosure summary={t("sent.messages", { count: messages.length })}>
            <div className="mt-1 space-y-2">
              {messages.flatMap(({ role, parts }, at) =>
                // biome-ignore lint/suspicious/noArrayIndexKey: a request never changes
                parts.map((part, index) => <SentPart key={`${at}/${index}`} from={role} part={part} />),
              )}
            </div>
          </Disclosure>
        </div>
      )}
    </Loaded>
  );
}

function SentPart({
  from,
  part: { type, text, tool, result },
}: {
  from: string;
  part: SentMessage["parts"][number];
}) {
  const { t } = useTranslation(inspector);
  if (!tool) return text && <Payload label={type === "text" ? from : `${from} · ${type}`} text={text} />;
  return (
    <>
      <Arguments label={t("sent.call", { tool })} text={text} />
      {result && <Payload label={t("sent.result", { tool })} text={result} />}
    </>
  );
}
