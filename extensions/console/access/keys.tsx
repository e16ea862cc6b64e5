import type { VNode } from "preact";
import type { Key, KeysAnswer } from "../../shared/api.generated";
import { Badge, Empty, Untrusted } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { useSession } from "../api/session";
import { Opener, Row } from "../parts/list";
import { LastUse } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { NewKeyDialog } from "./new-key";
import { PROVIDERS, scopeName } from "./scopes";

export function Keys(): VNode {
  const resource = useResource<KeysAnswer>("/v1/keys", ["keys"]);
  const mayMake = useSession().collections.some(({ may }) => may.manage);
  return (
    <Part
      title="Keys"
      hint="Give each agent its own, so that you can see what it did, and end it alone."
      actions={
        mayMake && (
          <Opener label="New key" icon="plus" look="primary">
            {(close) => <NewKeyDialog onClose={close} />}
          </Opener>
        )
      }
    >
      <Loaded resource={resource}>
        {({ keys }) =>
          keys.length === 0 ? (
            <Empty title="No keys yet">Make one, and paste its set-up into your agent.</Empty>
          ) : (
            <ul class="card">
              {keys.map((key) => (
                <KeyRow key={key.id} row={key} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Part>
  );
}

function KeyRow({ row }: { row: Key }): VNode {
  const { api } = usePlace();
  const { alone, member } = useSession();
  const { id, name, scope, providers, collections, startUp } = row;
  const tools = PROVIDERS.filter(([provider]) => providers.includes(provider));
  return (
    <Row
      icon="key"
      title={name}
      badges={<Badge tone={scope === "admin" ? "caution" : "plain"}>{scopeName(scope)}</Badge>}
      facts={[
        <LastUse time={row.lastUsedAt} />,
        startUp && "Made at start-up, for the command line",
        tools.length < PROVIDERS.length &&
          `${tools.map(([, label]) => label).join(" and ") || "No"} tools only`,
        !alone &&
          (collections ? <Untrusted text={collections.join(", ") || "No collection"} /> : "Every collection"),
        row.showsApprovals && "Shows approvals",
      ]}
    >
      {(!startUp || member.runsHub) && (
        <Opener label="End" of={name} look="quiet danger">
          {(close) => (
            <Confirm
              title="End this key?"
              action="End the key"
              onConfirm={() => api.request("DELETE", route`/v1/keys/${id}`)}
              onClose={close}
            >
              <p>
                Whatever uses “<Untrusted text={name} />” loses access at once, and its waiting calls end.{" "}
                {startUp && "The command line needs it, and gets a new one when the hub next starts."}
              </p>
            </Confirm>
          )}
        </Opener>
      )}
    </Row>
  );
}
