import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { onDemand } from "@/lib/onDemand";
import { CopyButton } from "@/ui/CopyButton";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { Scrollable } from "@/ui/Scrollable";

const Highlighted = onDemand(
  () => import("./Highlighted"),
  ({ code }) => code,
);

export interface Source {
  code: string;
  language?: string;
}

interface CodeBlockProps extends Source {
  /** More buttons, before Copy. */
  actions?: ReactNode;
  /** Shown in place of the code. */
  children?: ReactNode;
}

export function CodeBlock({ code, language, actions, children }: CodeBlockProps) {
  const { t } = useTranslation();
  return (
    <div dir="ltr" className="overflow-hidden rounded-card border bg-sunken text-ink">
      <div className="flex items-center pt-1 pr-1 pl-4 text-muted text-xs">
        <span className="mr-auto truncate">{language}</span>
        {actions}
        <CopyButton text={code} label={t("parts.copyCode")} />
      </div>
      {children || <Code code={code} language={language} />}
    </div>
  );
}

export function Code({ code, language }: Source) {
  return (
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
  );
}
