import { useTranslation } from "react-i18next";
import { onDemand } from "@/lib/onDemand";
import { CopyButton } from "@/ui/CopyButton";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { Scrollable } from "@/ui/Scrollable";

const Highlighted = onDemand(
  () => import("./Highlighted"),
  ({ code }) => code,
);

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  const { t } = useTranslation();
  return (
    <div dir="ltr" className="overflow-hidden rounded-card border bg-sunken text-ink">
      <div className="flex items-center justify-between pt-1 pr-1 pl-4 text-muted text-xs">
        <span className="truncate">{language}</span>
        <CopyButton text={code} label={t("parts.copyCode")} />
      </div>
      <Scrollable>
        <pre className="w-fit px-4 pt-0.5 pb-3.5 text-code">
          <code>
            {/* The plain code shows while the highlighter loads, and if it never does. */}
            <ErrorBoundary fallback={code}>
              {language ? <Highlighted code={code} language={language} /> : code}
            </ErrorBoundary>
          </code>
        </pre>
      </Scrollable>
    </div>
  );
}
