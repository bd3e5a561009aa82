import { SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Message } from "@/api/types";
import { sourceWords } from "@/i18n/en/sources";
import { Empty } from "@/ui/Empty";
import { Segments } from "@/ui/Segments";
import { SidePanel } from "@/ui/SidePanel";
import { Pictures } from "./Pictures";
import { SourceCard } from "./SourceCard";
import { firstOfEach, pictureOf, sourcesOf } from "./sources";
import { lookUp } from "./thread";

interface SourcesPanelProps {
  messages: Message[];
  panel: { messageId: string; cited?: { number: number } };
  onClose: () => void;
}

export default function SourcesPanel({ messages, panel, onClose }: SourcesPanelProps) {
  const { t } = useTranslation(sourceWords);
  // Images show for one opening only, so that a click on a citation goes back to the sources.
  const [picturesFor, setPicturesFor] = useState<object>();
  const message = messages.find(({ id }) => id === panel.messageId);
  const cited = panel.cited && lookUp(messages, panel.messageId, panel.cited.number);
  // A citation may also stand in an answer's reasoning.
  const sources = [...new Set([...(message ? sourcesOf(messages, message) : []), ...(cited ? [cited] : [])])];
  const pictures = firstOfEach(sources.filter(pictureOf), pictureOf);
  const showsPictures = picturesFor === panel;
  return (
    <SidePanel title={t("sources")} onClose={onClose}>
      {pictures.length > 0 && (
        <div className="mb-3 [&_legend]:sr-only">
          <Segments
            label={t("show")}
            options={[
              { value: false, label: t("sources") },
              { value: true, label: t("images") },
            ]}
            value={showsPictures}
            onChange={(on) => setPicturesFor(on ? panel : undefined)}
          />
        </div>
      )}
      {sources.length === 0 && <Empty icon={SearchX} title={t("none")} text={t("noneText")} />}
      {showsPictures ? (
        <Pictures sources={pictures} />
      ) : (
        <ul className="space-y-2.5">
          {sources.map((source) => (
            <SourceCard key={source.number} source={source} cited={source === cited ? panel : undefined} />
          ))}
        </ul>
      )}
    </SidePanel>
  );
}
