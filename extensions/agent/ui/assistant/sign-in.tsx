import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../../shared/ui/controls";
import { Field } from "../../../shared/ui/fields";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import { useRequest } from "../worker-port";

export function SignIn(): VNode {
  const { send, busy, error } = useRequest();
  const [key, setKey] = useState("");
  function withKey(event: Event): void {
    event.preventDefault();
    void send({ type: "sign_in", key: key.trim() });
  }
  return (
    <div class="stack pairing">
      <h2 class="title">Ask Pillion</h2>
      <p class="lede">
        The assistant looks in your memory first, and browses here for what is not there. It asks before each
        new site, and before anything that counts.
      </p>
      <TrustedButton class="primary" data-action="sign-in" onPress={() => busy || send({ type: "sign_in" })}>
        Sign in
      </TrustedButton>
      <p class="hint">
        This panel then reads your memory and keeps your chats, until you sign out or disconnect.
      </p>
      <Problem text={error} />
      <details>
        <summary class="hint">Use a key instead</summary>
        <form class="stack" onSubmit={withKey}>
          <Field
            label="Key"
            hint="A write key, from the console's Access page."
            name="key"
            value={key}
            maxLength={200}
            onInput={setKey}
          />
          <button type="submit" class="button">
            Use this key
          </button>
        </form>
      </details>
    </div>
  );
}
