import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { sessionQuery } from "./api/queries";
import { InvitationPage } from "./features/auth/InvitationPage";
import { SetupPage } from "./features/auth/SetupPage";
import { SignInPage } from "./features/auth/SignInPage";
import { UserContext } from "./features/auth/session";
import { Shell } from "./features/shell/Shell";
import { ErrorNote } from "./ui/Note";
import { SoloPage } from "./ui/SoloPage";

const ConnectPage = lazy(() => import("./features/providers/ConnectPage"));

/** Picks between the pages for strangers and the workspace. */
export function App() {
  const { data: session, error, refetch } = useQuery(sessionQuery);
  if (!session) {
    return (
      error && (
        <SoloPage title="Parley">
          <ErrorNote error={error} onRetry={refetch} />
        </SoloPage>
      )
    );
  }

  const { user } = session;
  if (!user) {
    if (session.setupNeeded) return <SetupPage />;
    return (
      <Switch>
        <Route path="/invite/:token">{({ token }) => <InvitationPage token={token} />}</Route>
        {/* Signing in keeps the address, so a deep link leads where it should. */}
        <Route component={SignInPage} />
      </Switch>
    );
  }

  return (
    <UserContext key={user.id} value={user}>
      <Switch>
        <Route path="/setup">
          <Redirect to="/" replace />
        </Route>
        {user.admin && (
          <Route path="/connect">
            <Suspense>
              <ConnectPage />
            </Suspense>
          </Route>
        )}
        <Route component={Shell} />
      </Switch>
    </UserContext>
  );
}
