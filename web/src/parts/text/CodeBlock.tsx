import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "@/ui/CopyButton";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { Scrollable } from "@/ui/Scrollable";

const Highlighted = lazy(() => import("./Highlighted"));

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
              <Suspense fallback={code}>
                {language ? <Highlighted code={code} language={language} /> : code}
              </Suspense>
            </ErrorBoundary>
          </code>
        </pre>
      </Scrollable>
    </div>
  );
}
