import { memo } from "react";
import type { Marks, Message } from "@/api/types";
import { Summary } from "../context/Summary";
import { Answer } from "./Answer";
import { UserMessage } from "./UserMessage";

interface MessageRowProps {
  message: Message;
  marks?: Marks;
  latest: boolean;
  named: boolean;
  highlighted: boolean;
}

export const MessageRow = memo(function MessageRow({
  message,
  marks,
  latest,
  named,
  highlighted,
}: MessageRowProps) {
  return (
    // The list ignores the pointer while it scrolls, which is always when it follows an answer.
    <div className="column pointer-events-auto pb-1">
      <div
        data-highlighted={highlighted || undefined}
        className="-mx-3 rounded-card px-3 py-1.5 transition-colors duration-700 data-highlighted:bg-accent-soft"
      >
        {message.role === "user" ? (
          <UserMessage message={message} marks={marks} />
        ) : (
          <Answer message={message} marks={marks} latest={latest} named={named} />
        )}
      </div>
      {marks?.summary && <Summary text={marks.summary} />}
    </div>
  );
});
