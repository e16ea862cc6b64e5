// Which keys and apps put their own questions to the person, in place of the browser.

import type { VNode } from "preact";
import { AttemptSwitch, type Rules } from "../../shared/agents/setting";
import type { App, AppList, Key, KeysAnswer } from "../../shared/api.generated";
import { Section } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import { scopeName } from "../access/scopes";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Link } from "../shell/router";

interface Client {
  path: string;
  name: string;
  hint: string;
  on: boolean;
}

function useClients(): Client[] | undefined {
  const { collection } = usePlace();
  const keys = useResource<KeysAnswer>("/v1/keys", ["keys"]).data?.keys;
  const apps = useResource<AppList>("/v1/apps", ["apps"]).data?.apps;
  if (!keys || !apps) return undefined;
  const drives = ({ scope, collections, providers }: Key): boolean =>
    scope !== "admin" && providers.includes("browser") && (collections?.includes(collection) ?? true);
  const client =
    (kind: "key" | "app") =>
    ({ id, name, scope, showsApprovals: on }: Key | App): Client => ({
      path: route`/v1/${kind}s/${id}`,
      name,
      hint: `${scopeName(scope)} ${kind}`,
      on,
    });
  return [
    ...keys.filter(drives).map(client("key")),
    ...apps.filter((app) => app.collection === collection).map(client("app")),
  ];
}

export function ApprovalsInApps({ rules }: { rules: Rules }): VNode {
  const { api } = usePlace();
  const clients = useClients();
  return (
    <Section title="Approvals in apps">
      <div class="card">
        <p class="hint">
          Questions appear in the browser. An app that is switched on here asks you itself, and Pillion takes
          its word for your answer.{" "}
          {clients?.length === 0 && (
            <>
              <Link to="/access">Connect an agent</Link> first.
            </>
          )}
        </p>
        {clients?.map(({ path, name, hint, on }) => (
          <AttemptSwitch
            key={path}
            name="showsApprovals"
            label={legible(name)}
            hint={hint}
            on={on}
            disabled={rules.tightenOnly && !on}
            change={(showsApprovals) => api.request("PATCH", path, { showsApprovals })}
          />
        ))}
      </div>
    </Section>
  );
}
