import type { LiveEvent } from "./types";

const SIGNED_OUT = 4401;
// The server pings every 15 s.
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;

export type SocketState = "connecting" | "open" | "lost" | "signedOut";

/** The tab's one live connection. It reconnects by itself and renews its subscriptions. */
export class LiveSocket {
  state: SocketState = "connecting";
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private failures = 0;
  private readonly topics = new Map<string, (event: LiveEvent) => void>();
  private readonly listeners = new Set<(event: LiveEvent) => void>();
  private readonly watchers = new Set<(state: SocketState) => void>();

  constructor(private readonly url: string) {}

  /** Connects now, in place of any attempt that is planned or under way. */
  connect() {
    this.drop();
    const socket = new WebSocket(this.url);
    this.socket = socket;
    this.expectTraffic();
    socket.onopen = () => {
      for (const id of this.topics.keys()) this.send("subscribe", id);
      this.enter("open");
    };
    socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.expectTraffic();
      const event: LiveEvent = JSON.parse(data);
      if (event.type === "listed") for (const listener of this.listeners) listener(event);
      else if (event.conversationId) this.topics.get(event.conversationId)?.(event);
    };
    socket.onclose = ({ code }) => this.lose(code === SIGNED_OUT ? "signedOut" : "lost");
  }

  /** Cuts short the wait for the next attempt, if there is one. */
  hurry = () => {
    if (this.state === "lost") this.connect();
  };

  disconnect() {
    this.drop();
    this.failures = 0;
    this.state = "connecting";
  }

  /** Follows a conversation: a snapshot comes first, and again after each reconnect. */
  subscribe(id: string, handler: (event: LiveEvent) => void) {
    this.topics.set(id, handler);
    this.send("subscribe", id);
    return () => {
      this.topics.delete(id);
      this.send("unsubscribe", id);
    };
  }

  /** Asks for a new snapshot of a conversation that is followed. */
  renew(id: string) {
    this.send("subscribe", id);
  }

  /** Hears of changes to the list of conversations. */
  onListed(listener: (event: LiveEvent) => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Hears of the outcome of every attempt to connect, and of every loss. */
  onState = (watcher: (state: SocketState) => void) => {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  };

  private send(type: "subscribe" | "unsubscribe", conversationId: string) {
    if (this.socket?.readyState === WebSocket.OPEN)
      this.socket.send(JSON.stringify({ type, conversationId }));
  }

  private expectTraffic() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose("lost"), SILENCE_MS);
  }

  // Even a signed-out socket tries again: another tab may have signed in since.
  private lose(state: SocketState) {
    this.drop();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    // The jitter keeps every tab from coming back at the same moment.
    this.timer = setTimeout(() => this.connect(), wait * (0.75 + Math.random() / 4));
    this.enter(state);
  }

  private drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private enter(state: SocketState) {
    this.state = state;
    for (const watcher of this.watchers) watcher(state);
  }
}
