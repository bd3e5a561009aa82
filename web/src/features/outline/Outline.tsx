import { TableOfContents } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "@/ui/Button";
import { Popover } from "@/ui/Popover";
import { TurnList } from "./TurnList";
import { MIN_TURNS, nearestTurn, type Turn } from "./turns";

interface OutlineProps {
  /** Up to six turns from across the chat. With fewer than five there is no outline. */
  markers: Turn[];
  /** Every turn, or as many as have come so far. */
  turns: Turn[];
  /** The depth of the message that is being read. */
  depth: number;
  onJump: (turn: Turn) => void;
  onOpenChange?: (open: boolean) => void;
  /** Shown under the list, while it loads or if it could not. */
  footer?: ReactNode;
}

/** A rail of markers that opens into a list. It lies over the right edge of a positioned parent. */
export function Outline({ markers, turns, depth, onJump, onOpenChange, footer }: OutlineProps) {
  const { t } = useTranslation();
  if (markers.length < MIN_TURNS) return null;
  const nearest = nearestTurn(markers, depth);

  const trigger = (
    <IconButton
      icon={TableOfContents}
      label={t("outline.open")}
      className="@max-4xl:border @max-4xl:bg-raised @max-4xl:shadow-soft"
    />
  );
  return (
    // Without room beside the reading column, only the button is left.
    <div className="@container pointer-events-none absolute inset-0">
      <nav
        aria-label={t("outline.title")}
        className="pointer-events-auto absolute @4xl:top-1/2 top-1 right-3 flex @4xl:-translate-y-1/2 flex-col"
      >
        <Popover
          trigger={trigger}
          label={t("outline.title")}
          side="left"
          onOpenChange={onOpenChange}
          className="w-80 max-w-[78vw] p-1"
        >
          <TurnList turns={turns} depth={depth} onJump={onJump} />
          {footer}
        </Popover>
        {markers.map((turn) => (
          <button
            key={turn.messageId}
            type="button"
            aria-label={turn.label || t("outline.untitled")}
            title={turn.label || t("outline.untitled")}
            aria-current={turn === nearest ? "location" : undefined}
            className="group @4xl:grid hidden h-6 w-8 place-items-center rounded-small"
            onClick={() => onJump(turn)}
          >
            <span className="h-0.5 w-3 rounded-full bg-edge transition-all group-hover:bg-ink group-aria-[current]:w-5 group-aria-[current]:bg-ink" />
          </button>
        ))}
      </nav>
    </div>
  );
}
