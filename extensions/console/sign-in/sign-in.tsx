import type { VNode } from "preact";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import { recheckSession } from "../api/session";
import { Copyable } from "../parts/copy";
import { Door } from "./door";
import { passkeyObstacle, signInWithPasskey } from "./passkeys";

/** The address stays as it is, so the page that was asked for follows. */
export function SignIn({ forApp }: { forApp: boolean }): VNode {
  const { run, busy, error } = useAttempt();
  const obstacle = passkeyObstacle();
  return (
    <Door title="Sign in to Pillion">
      {forApp && <p>An app is asking for access. Sign in to see which, and to decide.</p>}
      {obstacle ? (
        <p>{obstacle}</p>
      ) : (
        <button
          type="button"
          class="button primary"
          aria-disabled={busy}
          onClick={() => run(() => signInWithPasskey().then(recheckSession))}
        >
          <Icon name="key" />
          Sign in with a passkey
        </button>
      )}
      <Problem text={error} />
      <hr />
      <NewLink title="No passkey, or lost it?" />
      {forApp && <p class="hint">Open the link in another tab, then come back to this one.</p>}
    </Door>
  );
}

export function NewLink({ title }: { title: string }): VNode {
  return (
    <div class="stack">
      <h2 class="strong">{title}</h2>
      <p class="hint">
        Run this where the hub runs, and open the one-time link that it prints. If someone invited you, ask
        them for a new link.
      </p>
      <Copyable text="pillion console" label="the command" />
    </div>
  );
}
