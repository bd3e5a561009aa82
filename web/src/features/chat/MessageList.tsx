import { ArrowDown, MessageSquareDashed } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Message } from "@/api/types";
import { ThreadContext } from "@/parts/sources/thread";
import { Button, IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Working } from "./AnswerFooter";
import { MessageRow } from "./MessageRow";
import { type OpenThread, shownOf } from "./thread";
import { UserMessage } from "./UserMessage";
import { indexOf, type Navigation } from "./useNavigation";

// The space above the first message, which holds the button for earlier ones.
const TOP_PX = 40;
const LOAD_WITHIN_PX = 600;

interface MessageListProps {
  view: OpenThread;
  navigation: Navigation;
  /** In a playback, the depth of the last message to show. */
  played?: number;
  /** What lies over the list. */
  children?: ReactNode;
}

export function MessageList({ view, navigation, played, children }: MessageListProps) {
  const { t } = useTranslation();
  const { follow, older, newer, target } = navigation;
  const list = useRef<VirtualizerHandle>(null);
  const playing = played !== undefined;
  const messages = playing ? shownOf(view).filter(({ depth }) => depth <= played) : shownOf(view);
  const [first, last] = [messages[0], messages.at(-1)];
  const live = !playing && !view.detached;
  const prepended = useWasPrepended(messages);
  const agents = new Set(messages.filter(({ role }) => role === "assistant").map(({ authorId }) => authorId));

  const hasOlder = first && first.depth > 1;
  const hasNewer = last && !playing && view.detached;
  const loadOlder = () => hasOlder && !older.isPending && older.mutate(first.id);
  const loadNewer = () => hasNewer && !newer.isPending && newer.mutate(last.depth + 1);

  const onScroll = (offset: number) => {
    if (!list.current) return;
    const below = list.current.scrollSize - list.current.viewportSize - offset;
    if (offset < LOAD_WITHIN_PX && !older.isError) loadOlder();
    if (below < LOAD_WITHIN_PX && !newer.isError) loadNewer();
    const reading = messages[list.current.findItemIndex(offset + 2 * TOP_PX)];
    navigation.onRead(live && below < TOP_PX ? undefined : reading?.depth);
  };

  useLayoutEffect(() => {
    const index = target ? indexOf(messages, target) : -1;
    if (index < 0) return;
    const align = target?.align ?? "start";
    list.current?.scrollToIndex(index, { align, offset: align === "start" ? -TOP_PX : 0 });
    navigation.arrived();
  });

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
            {hasOlder && (
              <Button small variant="ghost" busy={older.isPending} onClick={loadOlder}>
                {t(older.isError ? "chat.earlierFailed" : "chat.earlier")}
              </Button>
            )}
          </div>
          <ThreadContext value={messages}>
            <Virtualizer
              ref={list}
              data={messages}
              scrollRef={follow.scroller}
              startMargin={TOP_PX}
              bufferSize={600}
              shift={prepended}
              onScroll={onScroll}
            >
              {(message) => (
                <MessageRow
                  // By depth, so that the arrows between versions keep the focus.
                  key={message.depth}
                  message={message}
                  marks={view.marks[message.id]}
                  latest={live && message === last}
                  named={agents.size > 1}
                  highlighted={message.id === navigation.highlighted}
                />
              )}
            </Virtualizer>
          </ThreadContext>
          {hasNewer && (
            <div className="flex justify-center pb-12">
              <Button small variant="ghost" busy={newer.isPending} onClick={loadNewer}>
                {t(newer.isError ? "conversation.laterFailed" : "conversation.later")}
              </Button>
            </div>
          )}
          {live && <Pending view={view} />}
        </div>
      </section>
      <div className="pointer-events-none absolute inset-x-3 top-0 h-3 bg-linear-to-b from-page" />
      <div className="pointer-events-none absolute inset-x-3 bottom-0 h-4 bg-linear-to-t from-page" />
      {children}
      {!playing && (follow.away || view.detached) && (
        <IconButton
          round
          variant="secondary"
          icon={ArrowDown}
          label={t("chat.toLatest")}
          className="absolute inset-x-0 bottom-3 mx-auto shadow-soft"
          onClick={navigation.toLatest}
        />
      )}
    </div>
  );
}

/** What follows the last message, or stands in for the first. */
function Pending({ view: { status, messages, queued } }: { view: OpenThread }) {
  const { t } = useTranslation();
  if (messages.length + queued.length === 0) {
    return (
      <div className="pt-[18dvh]">
        <Empty
          icon={MessageSquareDashed}
          title={t("conversation.empty")}
          text={t("conversation.emptyText")}
        />
      </div>
    );
  }
  return (
    <div className="column space-y-3">
      {status === "running" && messages.at(-1)?.role === "user" && <Working />}
      {queued.map((message) => (
        <UserMessage key={message.id} message={message} />
      ))}
    </div>
  );
}

/** Says whether messages have come in before the one that was first at the last render. */
function useWasPrepended(messages: Message[]): boolean {
  const first = useRef(messages[0]?.id);
  useLayoutEffect(() => {
    first.current = messages[0]?.id;
  });
  return messages.findIndex(({ id }) => id === first.current) > 0;
}
