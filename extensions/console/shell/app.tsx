// Chooses between the pages that stand alone, and the console proper.

import type { VNode } from "preact";
import { Problem } from "../../shared/ui/controls";
import { recheckSession, SessionContext, useStanding } from "../api/session";
import { Consent } from "../sign-in/consent";
import { Door } from "../sign-in/door";
import { ByLink } from "../sign-in/link";
import { SignIn } from "../sign-in/sign-in";
import { useAddress } from "./router";
import { Shell } from "./shell";

export function App(): VNode | null {
  const { session, error } = useStanding();
  const { segments, query } = useAddress();
  const [first] = segments;
  if (session === undefined) return error ? <Unreached error={error} /> : null;
  if (first === "sign-in")
    return <ByLink key={location.hash} token={location.hash.slice(1)} session={session} />;
  if (!session) return <SignIn forApp={first === "consent"} />;
  return (
    <SessionContext.Provider value={session}>
      {first === "consent" ? <Consent id={query.get("request") ?? ""} /> : <Shell key={session.member.id} />}
    </SessionContext.Provider>
  );
}

function Unreached({ error }: { error: string }): VNode {
  return (
    <Door title="The console cannot start">
      <Problem text={error} />
      <button type="button" class="button primary" onClick={recheckSession}>
        Try again
      </button>
    </Door>
  );
}
