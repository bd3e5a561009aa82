import { useState } from "react";
import { useLocation } from "wouter";
import type { View } from "@/api/types";
import { ConversationPage } from "./ConversationPage";
import { Welcome } from "./Welcome";

/** An agent's welcome page, which turns into the conversation with the first message. */
export default function ChatPage(props: { agentId: string } | { id: string }) {
  const [, navigate] = useLocation();
  // What the first send answered, so that the conversation opens without a blank moment.
  const [started, setStarted] = useState<View>();

  if ("id" in props) {
    if (started && started.id !== props.id) setStarted(undefined);
    return (
      <ConversationPage
        key={props.id}
        id={props.id}
        initial={started?.id === props.id ? started : undefined}
      />
    );
  }
  const open = (view: View) => {
    navigate(`/c/${view.id}`);
    setStarted(view);
  };
  return <Welcome key={props.agentId} agentId={props.agentId} onStarted={open} />;
}
