import { Compass, UserRoundCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Route, Switch } from "wouter";
import { onDemand } from "@/lib/onDemand";
import { Catalog } from "../agents/Catalog";
import { DeadEnd } from "./DeadEnd";
import { Page } from "./Page";

const blank = () => <Page />;
const ChatPage = onDemand(() => import("../chat/ChatPage"), blank);
const AgentEditor = onDemand(() => import("../editor/AgentEditor"), blank);
const InboxPage = onDemand(() => import("../inbox/InboxPage"), blank);
const KnowledgePage = onDemand(() => import("../knowledge/KnowledgePage"), blank);
const CollectionPage = onDemand(() => import("../knowledge/CollectionPage"), blank);
const ReaderPage = onDemand(() => import("../knowledge/ReaderPage"), blank);
const LibraryPage = onDemand(() => import("../library/LibraryPage"), blank);
const TasksPage = onDemand(() => import("../tasks/TasksPage"), blank);
const TrashPage = onDemand(() => import("../trash/TrashPage"), blank);
const SettingsPage = onDemand(() => import("../settings/SettingsPage"), blank);

export function Routes() {
  const { t } = useTranslation();
  return (
    <Switch>
      <Route path="/" component={Catalog} />
      <Route path="/chat/:agentId">{({ agentId }) => <ChatPage agentId={agentId} />}</Route>
      <Route path="/c/:id">{({ id }) => <ChatPage id={id} />}</Route>
      <Route path="/agents/new">
        <AgentEditor />
      </Route>
      <Route path="/agents/:id/edit">{({ id }) => <AgentEditor id={id} />}</Route>
      <Route path="/settings/:section?">{({ section }) => <SettingsPage section={section} />}</Route>
      <Route path="/library/:bucket?">{({ bucket }) => <LibraryPage bucket={bucket} />}</Route>
      <Route path="/knowledge">
        <KnowledgePage />
      </Route>
      <Route path="/knowledge/:id">{({ id }) => <CollectionPage key={id} id={id} />}</Route>
      <Route path="/documents/:id">{({ id }) => <ReaderPage id={id} />}</Route>
      <Route path="/inbox">
        <InboxPage />
      </Route>
      <Route path="/tasks">
        <TasksPage />
      </Route>
      <Route path="/trash">
        <TrashPage />
      </Route>
      <Route path="/invite/:token">
        <DeadEnd icon={UserRoundCheck} title={t("auth.alreadyIn")} text={t("auth.alreadyInText")} />
      </Route>
      <Route>
        <DeadEnd icon={Compass} title={t("shell.noPage")} text={t("shell.noPageText")} />
      </Route>
    </Switch>
  );
}
