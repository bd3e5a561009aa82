import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import { type Turn, turnAt } from "./turns";

const ROW_PX = 36;
const SHOWN_ROWS = 11.5;

interface TurnListProps {
  turns: Turn[];
  depth: number;
  onJump: (turn: Turn) => void;
}

/** Every turn of a chat, of which there may be thousands. It keeps the current one in view. */
export function TurnList({ turns, depth, onJump }: TurnListProps) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  const current = turnAt(turns, depth);
  const index = current ? turns.indexOf(current) : -1;

  useEffect(() => {
    const box = scroller.current;
    const top = index * ROW_PX;
    if (box && (top < box.scrollTop - ROW_PX / 2 || top + ROW_PX / 2 > box.scrollTop + box.clientHeight)) {
      box.scrollTop = top - box.clientHeight / 2;
    }
  }, [index]);

  return (
    <div
      ref={scroller}
      className="overflow-y-auto [overflow-anchor:none]"
      style={{ height: Math.min(turns.length, SHOWN_ROWS) * ROW_PX, maxHeight: "60dvh" }}
    >
      <Virtualizer data={turns} itemSize={ROW_PX}>
        {(turn) => (
          <button
            key={turn.messageId}
            type="button"
            dir="auto"
            aria-current={turn === current ? "location" : undefined}
            style={{ height: ROW_PX }}
            className="block w-full truncate rounded-control px-2.5 text-start text-muted -outline-offset-2 hover:bg-tint aria-[current]:bg-tint aria-[current]:font-medium aria-[current]:text-ink"
            onClick={() => onJump(turn)}
          >
            {turn.label || t("outline.untitled")}
          </button>
        )}
      </Virtualizer>
    </div>
  );
}
