import { Play } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import { Button } from "@/ui/Button";
import { CodeBlock, type Source } from "../text/CodeBlock";
import { SourceToggle } from "../text/SourceToggle";

const CENTRED =
  "<style>body{margin:0;height:100vh;display:flex;align-items:center;justify-content:center}body>svg{max-width:100%;max-height:100%}</style>";

const HAS_SCRIPTS = /<script|\son\w+\s*=/i;

/** HTML or SVG, shown on request in the sandbox of internal/api/preview.go. */
export default function Preview({ code, language = "" }: Source) {
  const { t } = useTranslation();
  const [drawn, setDrawn] = useState(false);
  // Leave to run scripts is for one piece of code, and not for its other versions.
  const [allowed, setAllowed] = useState<string>();
  const scripts = allowed === code;
  const title = t("rendering.previewOf", { language });
  const markup = /^html$/i.test(language) ? code : CENTRED + code;
  const actions = (
    <>
      {drawn && !scripts && HAS_SCRIPTS.test(code) && (
        <Button
          small
          variant="ghost"
          icon={Play}
          className="text-accent! text-xs"
          onClick={() => setAllowed(code)}
        >
          {t("rendering.runScripts")}
        </Button>
      )}
      <SourceToggle label={t("rendering.preview")} drawn={drawn} onChange={setDrawn} />
    </>
  );
  return (
    <CodeBlock code={code} language={language} actions={actions}>
      {drawn && (
        <iframe
          key={`${scripts} ${markup}`}
          title={title}
          sandbox="allow-scripts"
          src={addressOf("/preview.html")}
          // Pages are written for a white ground, whatever the app's theme.
          className="scheme-light mt-1 block h-96 w-full border-t bg-[white]"
          // An opaque origin has no name to address it by.
          onLoad={({ currentTarget }) =>
            currentTarget.contentWindow?.postMessage({ title, markup, scripts }, "*")
          }
        />
      )}
    </CodeBlock>
  );
}
