import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { useMedia } from "@/lib/useMedia";
import { agentPath, editAgentPath } from "../agents/paths";
import { Page } from "../shell/Page";
import { Editor } from "./Editor";

/** The page that edits an agent or, without an id, creates one. */
export default function AgentEditor({ id }: { id?: string }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const beside = useMedia("(width >= 75rem)");
  // A new agent's address changes once it has an id, and its editor must go on undisturbed.
  const [opened, setOpened] = useState({ id, created: id, count: 0 });
  if (id !== opened.created && (id !== opened.id || location.pathname.endsWith("/new"))) {
    setOpened({ id, created: id, count: opened.count + 1 });
  }
  const onCreated = (created: string) => {
    if (!location.pathname.endsWith("/agents/new")) return;
    setOpened({ ...opened, created });
    navigate(editAgentPath(created), { replace: true });
  };
  return (
    <Page title={t(opened.id ? "agents.edit" : "agents.new")}>
      <Editor
        key={opened.count}
        id={opened.id}
        beside={beside}
        onCreated={onCreated}
        onPublished={(published) => navigate(agentPath(published))}
        onDeleted={() => navigate("/")}
      />
    </Page>
  );
}
