import { useSyncExternalStore } from "react";
import { addressOf } from "./address";
import { LiveSocket } from "./socket";

export const live = new LiveSocket(addressOf("/api/live").replace(/^http/, "ws"));

export function useConnectionLost(): boolean {
  return useSyncExternalStore(live.onState, () => live.state === "lost");
}
