import { useState } from "react";
import { useTranslation } from "react-i18next";
import { addressOf } from "@/api/address";
import { CodeBlock, type Source } from "../text/CodeBlock";
import { SourceToggle } from "../text/SourceToggle";

const CENTRED =
  "<style>body{margin:0;height:100vh;display:flex;align-items:center;justify-content:center}body>svg{max-width:100%;max-height:100%}</style>";

/** HTML or SVG, which runs only when the reader asks, in the sandbox of internal/api/preview.go. */
export default function Preview({ code, language = "" }: Source) {
  const { t } = useTranslation();
  const [drawn, setDrawn] = useState(false);
  const title = t("rendering.previewOf", { language });
  const markup = /^html$/i.test(language) ? code : CENTRED + code;
  return (
    <CodeBlock
      code={code}
      language={language}
      actions={<SourceToggle label={t("rendering.preview")} drawn={drawn} onChange={setDrawn} />}
    >
      {drawn && (
        <iframe
          key={markup}
          title={title}
          sandbox="allow-scripts"
          src={addressOf("/preview.html")}
          // Pages are written for a white ground, whatever the app's theme.
          className="scheme-light mt-1 block h-96 w-full border-t bg-[white]"
          // An opaque origin has no name to address it by.
          onLoad={({ currentTarget }) => currentTarget.contentWindow?.postMessage({ title, markup }, "*")}
        />
      )}
    </CodeBlock>
  );
}
