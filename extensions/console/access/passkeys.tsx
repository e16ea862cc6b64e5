import type { VNode } from "preact";
import type { Passkey, PasskeysAnswer } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Empty, Problem } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { Icon } from "../../shared/ui/icons";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { announce } from "../api/live";
import { useResource } from "../api/resource";
import { deviceName } from "../browsers/situation";
import { Opener, Row } from "../parts/list";
import { date, LastUse } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { addPasskey, passkeyObstacle } from "../sign-in/passkeys";

export function AddPasskey(): VNode {
  const { run, busy, error } = useAttempt();
  const add = (): Promise<void> =>
    addPasskey(deviceName(navigator.userAgent)).then(() => announce("passkeys"));
  return (
    <>
      <button type="button" class="button" aria-disabled={busy} onClick={() => run(add)}>
        <Icon name="plus" />
        Add a passkey
      </button>
      <Problem text={error} />
    </>
  );
}

export function Passkeys(): VNode {
  const resource = useResource<PasskeysAnswer>("/v1/passkeys", ["passkeys", "members"]);
  const obstacle = passkeyObstacle();
  return (
    <Part title="Passkeys" hint="How you sign in to this console." actions={!obstacle && <AddPasskey />}>
      <Loaded resource={resource}>
        {({ passkeys }) =>
          passkeys.length === 0 ? (
            <Empty title="No passkey yet">
              {obstacle ?? "Add one, or you will need a new link to sign in again."}
            </Empty>
          ) : (
            <ul class="card">
              {passkeys.map((passkey) => (
                <PasskeyRow key={passkey.id} passkey={passkey} only={passkeys.length === 1} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Part>
  );
}

function PasskeyRow({ passkey, only }: { passkey: Passkey; only: boolean }): VNode {
  const { api } = usePlace();
  const added = `Added ${date(Date.parse(passkey.createdAt), Date.now())}`;
  return (
    <Row icon="person" title={passkey.name} facts={[<LastUse time={passkey.lastUsedAt} />, added]}>
      <Opener label="Remove" of={passkey.name} look="quiet danger">
        {(close) => (
          <Confirm
            title="Remove this passkey?"
            action="Remove the passkey"
            onConfirm={() => api.request("DELETE", route`/v1/passkeys/${passkey.id}`)}
            onClose={close}
          >
            <p>
              It will sign nobody in. {only && "It is your only one, so you will need a new link next time."}
            </p>
          </Confirm>
        )}
      </Opener>
    </Row>
  );
}
