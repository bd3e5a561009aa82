import "./surface.css";
import { A2uiSurface } from "@a2ui/react/v0_9";
import { useEffect, useState } from "react";
import { useSteady } from "@/lib/useSteady";
import { build, secretsOf } from "./build";
import { catalog } from "./catalog";
import { ModeContext } from "./mode";

export interface SurfaceProps {
  /** A2UI v0.9 messages. They and `data` are read once. */
  messages: unknown;
  /** Takes the place of the data model that the messages set. */
  data?: unknown;
  /** Without it, the surface is only shown. */
  live?: {
    busy: boolean;
    onData: (data: unknown, secret: string[]) => void;
    onAction: (values: { action: string; context: unknown; data: unknown }) => void;
  };
}

export default function Surface({ messages, data, live }: SurfaceProps) {
  const [surface] = useState(() => build(catalog, messages, data));
  const onData = useSteady(() => live?.onData(surface.dataModel.get("/"), secretsOf(surface)));
  const onAction = useSteady(({ name, context }: { name: string; context: unknown }) =>
    live?.onAction({ action: name, context, data: surface.dataModel.get("/") }),
  );
  useEffect(() => {
    const subscriptions = [surface.dataModel.subscribe("/", onData), surface.onAction.subscribe(onAction)];
    return () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
    };
  }, [surface, onData, onAction]);

  return (
    <ModeContext value={live ? (live.busy ? "busy" : "live") : "shown"}>
      <div className="a2ui wrap-anywhere">
        <A2uiSurface surface={surface} />
      </div>
    </ModeContext>
  );
}
