import { useQuery } from "@tanstack/react-query";
import { Maximize2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useDark } from "@/lib/useDark";
import { IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import { Code, CodeBlock, type Source } from "../text/CodeBlock";
import { SourceToggle } from "../text/SourceToggle";
import { Viewer } from "./Viewer";

/** A Mermaid diagram, or its source and the reason why it could not be drawn. */
export default function Diagram({ code, language }: Source) {
  const { t } = useTranslation();
  const dark = useDark();
  const [drawn, setDrawn] = useState(true);
  const [enlarged, setEnlarged] = useState(false);
  // The cache lets a diagram scroll back into view at its full height.
  const { data: drawing, error } = useQuery({
    queryKey: ["diagram", code, dark],
    queryFn: async () => (await import("./draw")).draw(code, dark),
    staleTime: Number.POSITIVE_INFINITY,
  });

  if (error) {
    return (
      <CodeBlock code={code} language={language}>
        <div className="px-3 pb-3">
          <Note>
            {t("rendering.diagramFailed")}
            <span className="block text-muted text-xs/5">{error.message.split("\n")[0]}</span>
          </Note>
        </div>
        <Code code={code} />
      </CodeBlock>
    );
  }
  const alt = t("rendering.diagramOf", { words: drawing?.words });
  const actions = drawing && (
    <>
      <SourceToggle label={t("rendering.diagram")} drawn={drawn} onChange={setDrawn} />
      <IconButton icon={Maximize2} label={t("rendering.fullScreen")} onClick={() => setEnlarged(true)} />
      {enlarged && <Viewer drawing={drawing} alt={alt} onClose={() => setEnlarged(false)} />}
    </>
  );
  return (
    <CodeBlock code={code} language={language} actions={actions}>
      {drawn && (
        <div className="px-4 pt-1 pb-4">
          {drawing ? (
            <img
              src={drawing.url}
              alt={alt}
              width={drawing.width}
              height={drawing.height}
              className="mx-auto max-h-128 object-contain"
            />
          ) : (
            <Skeleton />
          )}
        </div>
      )}
    </CodeBlock>
  );
}
