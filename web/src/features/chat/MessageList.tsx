import { ArrowDown } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { View } from "@/api/types";
import { Button, IconButton } from "@/ui/Button";
import { Answer } from "./Answer";
import { Working } from "./AnswerFooter";
import { UserMessage } from "./UserMessage";
import type { Follow } from "./useFollow";
import type { OlderMessages } from "./useThread";

// The space above the first message, which holds the button for earlier ones.
const TOP_PX = 40;
const LOAD_WITHIN_PX = 600;

interface MessageListProps {
  view: View;
  older: OlderMessages;
  follow: Follow;
}

export function MessageList({ view, older, follow }: MessageListProps) {
  const { t } = useTranslation();
  const { messages, queued } = view;
  const oldest = messages[0];
  const latest = messages.at(-1);
  const depth = oldest?.depth ?? 1;
  const prepended = useHasFallen(depth);

  const loadOlder = () => oldest && depth > 1 && !older.isPending && older.mutate(oldest.id);
  const onScroll = (offset: number) => offset < LOAD_WITHIN_PX && !older.isError && loadOlder();

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={follow.scroller}
        aria-label={t("chat.messages")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
        tabIndex={0}
        className="scroller relative h-full -outline-offset-2 [overflow-anchor:none]"
      >
        <div ref={follow.content} className="pb-4">
          <div style={{ height: TOP_PX }} className="flex justify-center">
            {depth > 1 && (
              <Button small variant="ghost" busy={older.isPending} onClick={loadOlder}>
                {t(older.isError ? "chat.earlierFailed" : "chat.earlier")}
              </Button>
            )}
          </div>
          <Virtualizer
            data={messages}
            scrollRef={follow.scroller}
            startMargin={TOP_PX}
            bufferSize={600}
            shift={prepended}
            onScroll={onScroll}
          >
            {(message) => (
              // The list ignores the pointer while it scrolls, which is always when it follows an answer.
              <div key={message.id} className="column pointer-events-auto pb-5">
                {message.role === "user" ? (
                  <UserMessage message={message} />
                ) : (
                  <Answer message={message} latest={message === latest} />
                )}
              </div>
            )}
          </Virtualizer>
          <div className="column space-y-3">
            {view.status === "running" && latest?.role === "user" && <Working />}
            {queued.map((message) => (
              <UserMessage key={message.id} message={message} />
            ))}
          </div>
        </div>
      </section>
      <div className="pointer-events-none absolute inset-x-3 top-0 h-3 bg-linear-to-b from-page" />
      <div className="pointer-events-none absolute inset-x-3 bottom-0 h-4 bg-linear-to-t from-page" />
      {follow.away && (
        <IconButton
          round
          variant="secondary"
          icon={ArrowDown}
          label={t("chat.toLatest")}
          className="absolute inset-x-0 bottom-3 mx-auto shadow-soft"
          onClick={follow.resume}
        />
      )}
    </div>
  );
}

/** Says whether a number is lower than it was at the last render. */
function useHasFallen(value: number): boolean {
  const previous = useRef(value);
  useLayoutEffect(() => {
    previous.current = value;
  });
  return value < previous.current;
}
