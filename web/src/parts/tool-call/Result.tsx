import { useQuery } from "@tanstack/react-query";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { CallPart } from "@/api/types";
import { control } from "@/i18n/en/control";
import { ErrorNote } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { MessageIdContext } from "../message";
import { useRun } from "../run";
import { Payload } from "./Payload";

/** A call's result. A long one comes clipped, and the whole is fetched when it is first shown. */
export function Result({ part: { call, step, attempt } }: { part: CallPart }) {
  const { t } = useTranslation(control);
  const run = useRun();
  const messageId = use(MessageIdContext);
  const whole = useQuery({
    queryKey: ["result", messageId, step, attempt, call.id],
    queryFn: async () => {
      const { parts } = await run.wholeMessage(messageId);
      const same = parts.find(
        (part) => part.step === step && part.attempt === attempt && part.call?.id === call.id,
      );
      return same?.call?.result ?? "";
    },
    enabled: Boolean(call.resultBytes),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (whole.isLoading) return <Skeleton />;
  return (
    <>
      <Payload label={t("tool.result")} text={whole.data || call.result || ""} />
      <ErrorNote error={whole.error} onRetry={whole.refetch} />
    </>
  );
}
