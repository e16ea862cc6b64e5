// A one-time link: the first sign-in, an invitation, or recovery. Its token is in the fragment, which
// reaches no log.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LinkPreview, Session } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Notice, Problem, Untrusted } from "../../shared/ui/controls";
import { ROLES } from "../access/roles";
import { request } from "../api/client";
import { Link } from "../shell/router";
import { Door } from "./door";
import { GrantButton, useInFront } from "./in-front";
import { NewLink } from "./sign-in";

function enter(): void {
  sessionStorage.clear();
  location.replace("/console/");
}

export function ByLink({ token, session }: { token: string; session: Session | null }): VNode | null {
  const [link, setLink] = useState<LinkPreview>();
  const { run, error } = useAttempt();
  const inFront = useInFront();
  const use = (): Promise<void> => request("POST", "/v1/session", { token }).then(enter);

  useEffect(() => {
    if (!token) return enter();
    void run(async () => {
      const found = await request<LinkPreview>("POST", "/v1/session/link", { token });
      // A link from someone else must not quietly change who the person is.
      if (found.purpose === "sign_in" && (session ? session.member.id === found.memberId : found.alone))
        await use();
      else setLink(found);
    });
  }, []);

  if (error) return <Spent error={error} signedIn={session !== null} />;
  if (!link || inFront === undefined) return null;
  const invited = link.purpose === "invitation";
  return (
    <Door title={invited ? "You are invited to Pillion" : `Sign in as ${link.memberName}`}>
      {invited && (
        <>
          <p>
            You will join this hub as <Untrusted text={link.memberName} />.
          </p>
          <p>
            <strong class="strong">{ROLES[link.role].name}.</strong> {ROLES[link.role].meaning}
          </p>
          <p>
            Only you can let agents use your browser. Owners and admins can read what you choose to record.
          </p>
        </>
      )}
      {link.purpose === "recovery" && (
        <Notice tone="caution" icon="alert" title="This link is for recovery">
          <p>
            Using it ends your passkeys, keys and apps, and disconnects your browsers, so that a link can
            never take them over. Your memory stays.
          </p>
        </Notice>
      )}
      {link.purpose === "sign_in" && !link.alone && (
        <Notice tone="caution" icon="alert" title="Go on only if you made this link yourself">
          <p>
            Whoever made it is signed in as <Untrusted text={link.memberName} />, and could use any browser
            that you pair. If it was sent to you, ask for an invitation or a recovery link, which shuts them
            out.
          </p>
        </Notice>
      )}
      {session && session.member.id !== link.memberId && (
        <p class="hint">
          This signs out <Untrusted text={session.member.name} />, who is signed in here now.
        </p>
      )}
      <GrantButton inFront={inFront} onPress={() => run(use)}>
        {invited ? "Accept the invitation" : link.purpose === "recovery" ? "Recover my access" : "Sign in"}
      </GrantButton>
    </Door>
  );
}

function Spent({ error, signedIn }: { error: string; signedIn: boolean }): VNode {
  return (
    <Door title="This link does not work">
      <Problem text={error} />
      <Link class="button primary" to="/">
        {signedIn ? "You are signed in: go on" : "Sign in with a passkey"}
      </Link>
      <hr />
      <NewLink title="Get a new link" />
    </Door>
  );
}
