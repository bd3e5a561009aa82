import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { VList, type VListHandle } from "virtua";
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
  const list = useRef<VListHandle>(null);
  const current = turnAt(turns, depth);
  const index = current ? turns.indexOf(current) : -1;

  useEffect(() => {
    if (index >= 0) list.current?.scrollToIndex(index, { align: "nearest" });
  }, [index]);

  return (
    <VList
      ref={list}
      data={turns}
      itemSize={ROW_PX}
      style={{ height: Math.min(turns.length, SHOWN_ROWS) * ROW_PX, maxHeight: "60dvh" }}
    >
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
    </VList>
  );
}
