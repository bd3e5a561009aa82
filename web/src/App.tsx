import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { queryClient, sessionQuery } from "./api/queries";
import { SignInPage } from "./features/auth/SignInPage";
import { UserContext } from "./features/auth/session";
import { Shell } from "./features/shell/Shell";
import { onDemand } from "./lib/onDemand";
import { ErrorNote } from "./ui/Note";
import { SoloPage } from "./ui/SoloPage";

const ConnectPage = onDemand(() => import("./features/providers/ConnectPage"));
const InvitationPage = onDemand(() => import("./features/auth/InvitationPage"));
const SetupPage = onDemand(() => import("./features/auth/SetupPage"));
const SharePage = onDemand(() => import("./features/share/SharePage"));

/** Picks between the pages for strangers and the workspace. */
export function App() {
  const { data: session, error, refetch } = useQuery(sessionQuery);
  const [, share] = useRoute("/s/:id");
  const signedOut = session && !session.user;
  // Whoever signs in next must not find the last user's data.
  useEffect(() => {
    if (signedOut) queryClient.removeQueries({ type: "inactive" });
  }, [signedOut]);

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
  if (share) return <SharePage key={share.id} id={share.id} readerId={user?.id} />;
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
        {user.admin && <Route path="/connect" component={ConnectPage} />}
        <Route component={Shell} />
      </Switch>
    </UserContext>
  );
}
