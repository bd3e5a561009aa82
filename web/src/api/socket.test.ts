import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { LiveSocket } from "./socket";

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent: unknown[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;

  constructor() {
    sockets.push(this);
  }
  open() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
  }
  send(data: string) {
    this.sent.push(JSON.parse(data));
  }
  close() {
    this.readyState = 3;
  }
}

let sockets: FakeSocket[];
let live: LiveSocket;
const newest = () => sockets.at(-1) as FakeSocket;
const receive = (event: object) => newest().onmessage?.({ data: JSON.stringify(event) });

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  sockets = [];
  live = new LiveSocket("ws://parley.test/api/live");
  live.connect();
  newest().open();
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

it("gives a subscriber only its own conversation's events", () => {
  const handler = vi.fn();
  live.subscribe("a", handler);
  receive({ type: "gone", conversationId: "b" });
  receive({ type: "listed", conversationId: "a" });
  receive({ type: "gone", conversationId: "a" });
  expect(handler.mock.calls).toEqual([[{ type: "gone", conversationId: "a" }]]);
});

it("reconnects and renews the subscriptions that still stand", () => {
  live.subscribe("kept", vi.fn());
  live.subscribe("left", vi.fn())();
  newest().onclose?.({ code: 1006 });
  expect(live.state).toBe("lost");
  vi.advanceTimersByTime(500);
  newest().open();
  expect(live.state).toBe("open");
  expect(newest().sent).toEqual([{ type: "subscribe", conversationId: "kept" }]);
});

it("takes 40 s of silence for a lost connection", () => {
  vi.advanceTimersByTime(39_000);
  receive({ type: "ping" });
  vi.advanceTimersByTime(39_000);
  expect(live.state).toBe("open");
  vi.advanceTimersByTime(1000);
  expect(live.state).toBe("lost");
  expect(sockets[0]?.readyState).toBe(3);
});

it("waits longer after each failure, unless it is hurried", () => {
  for (let i = 0; i < 5; i++) {
    newest().onclose?.({ code: 1006 });
    vi.advanceTimersToNextTimer();
  }
  newest().onclose?.({ code: 1006 });
  vi.advanceTimersByTime(7000);
  expect(sockets).toHaveLength(6);
  live.hurry();
  expect(sockets).toHaveLength(7);
});

it("tells being signed out from being cut off", () => {
  newest().onclose?.({ code: 4401 });
  expect(live.state).toBe("signedOut");
});
