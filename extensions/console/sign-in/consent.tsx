// An app asks for access, by OAuth. Its name is its own word; where the answer goes is not.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Consent as Asked } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Options, Problem, Select, Site } from "../../shared/ui/controls";
import { SCOPES } from "../access/scopes";
import { request, route } from "../api/client";
import { useSession } from "../api/session";
import { Door } from "./door";
import { GrantButton, useInFront } from "./in-front";

export function Consent({ id }: { id: string }): VNode | null {
  const [asked, setAsked] = useState<Asked>();
  const { run, error } = useAttempt();
  const inFront = useInFront();
  const path = route`/v1/consents/${id || "none"}`;
  useEffect(() => void run(() => request<Asked>("GET", path).then(setAsked)), [path]);
  if (asked && inFront !== undefined) return <Question asked={asked} path={path} inFront={inFront} />;
  if (!error) return null;
  return (
    <Door title="This request is not waiting">
      <Problem text={error} />
      <p>Go back to the app, and connect again.</p>
    </Door>
  );
}

function Question({ asked, path, inFront }: { asked: Asked; path: string; inFront: boolean }): VNode {
  const session = useSession();
  const { appName, redirectHost, collections } = asked;
  const [collection, setCollection] = useState(
    collections.find((name) => name === session.collection) ?? collections[0],
  );
  const [scope, setScope] = useState<string>(asked.scope);
  const [answered, setAnswered] = useState<boolean>();
  const { run, error } = useAttempt();

  async function answer(allow: boolean): Promise<void> {
    const body = allow ? { allow, collection, scope } : { allow };
    const { redirectTo } = await request<{ redirectTo: string }>("POST", path, body);
    // An app's own scheme opens the app, and leaves this page where it is.
    setAnswered(allow);
    location.assign(redirectTo);
  }

  if (answered !== undefined) {
    return (
      <Door title={answered ? "Access given" : "Access refused"}>
        <p>Go back to the app. You can close this tab.</p>
      </Door>
    );
  }
  return (
    <Door title={`Let “${appName}” use Pillion?`}>
      <p>The app chose that name itself. Allow it only if you have just asked it to connect.</p>
      <dl class="terms">
        <dt>Answer goes to</dt>
        <dd>
          <Site site={redirectHost} />
        </dd>
        {collections.length === 1 && (
          <>
            <dt>{session.alone ? "Reaches" : "Collection"}</dt>
            <dd>{session.alone ? `Your browsers and memory (${collection})` : collection}</dd>
          </>
        )}
      </dl>
      {collection === undefined && (
        <Problem text="You have no browser or memory of your own here, so you cannot give access." />
      )}
      {collection !== undefined && collections.length > 1 && (
        <Select
          label="Collection"
          value={collection}
          options={collections.map((name) => [name, name])}
          onChange={setCollection}
        />
      )}
      <Options
        label="What it may do"
        name="scope"
        value={scope}
        options={SCOPES.filter(([value]) => value === "read" || value === asked.scope)}
        onChange={setScope}
      />
      <p class="hint">
        Your switch, site rules and approvals still apply. You can remove the app on the Access page.
      </p>
      <Problem text={error} />
      <div class="answers">
        <button type="button" class="button" data-action="deny" onClick={() => run(() => answer(false))}>
          Deny
        </button>
        {collection !== undefined && (
          <GrantButton inFront={inFront} onPress={() => run(() => answer(true))}>
            Allow
          </GrantButton>
        )}
      </div>
    </Door>
  );
}
