import type { VNode } from "preact";
import { AttemptSwitch } from "../../shared/agents/setting";
import type { App, AppList } from "../../shared/api.generated";
import { Badge, Empty, Site, Untrusted } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { leads, useSession } from "../api/session";
import { Copyable } from "../parts/copy";
import { Opener, Row } from "../parts/list";
import { LastUse } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { scopeName } from "./scopes";
import { MCP_URL } from "./set-up";

export function Apps(): VNode {
  const resource = useResource<AppList>("/v1/apps", ["apps"]);
  return (
    <Part title="Apps" hint="An MCP client that can sign in needs no key, only this hub's address.">
      <Loaded resource={resource}>
        {({ apps, appSignIn }) => (
          <>
            <AppSignIn on={appSignIn} />
            {apps.length === 0 ? (
              <Empty title="No app has access">
                {appSignIn
                  ? "Give one the address above. It sends you here to decide."
                  : "Use a key while app sign-in is off."}
              </Empty>
            ) : (
              <ul class="card">
                {apps.map((app) => (
                  <AppRow key={app.id} app={app} />
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
    </Part>
  );
}

function AppSignIn({ on }: { on: boolean }): VNode {
  const { api } = usePlace();
  const session = useSession();
  return (
    <div class="card">
      <div class="stack">
        {leads(session) ? (
          <AttemptSwitch
            name="appSignIn"
            label="Let apps sign in"
            hint="While it is off, no app gets in, not even one listed here."
            on={on}
            change={(appSignIn) =>
              api.request("PATCH", route`/v1/organisations/${session.organisation.id}`, { appSignIn })
            }
          />
        ) : (
          !on && <p>An admin has switched app sign-in off.</p>
        )}
        {on && <Copyable text={MCP_URL} label="the address" />}
      </div>
    </div>
  );
}

function AppRow({ app }: { app: App }): VNode {
  const { api } = usePlace();
  const { alone } = useSession();
  return (
    <Row
      icon="agent"
      title={app.name}
      badges={<Badge tone="plain">{scopeName(app.scope)}</Badge>}
      facts={[
        <LastUse time={app.lastUsedAt} />,
        <Site site={app.redirectHost} />,
        !alone && <Untrusted text={app.collection} />,
      ]}
    >
      <Opener label="Remove" of={app.name} look="quiet danger">
        {(close) => (
          <Confirm
            title="Remove this app?"
            action="Remove the app"
            onConfirm={() => api.request("DELETE", route`/v1/apps/${app.id}`)}
            onClose={close}
          >
            <p>
              “<Untrusted text={app.name} />” loses access at once. To come back, it must ask you again.
            </p>
          </Confirm>
        )}
      </Opener>
    </Row>
  );
}
