// A key, written the way each MCP client wants it.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { ClientsAnswer, NewKey } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Choice, Problem } from "../../shared/ui/controls";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Copyable } from "../parts/copy";

export const MCP_URL = `${location.origin}/v1/actions/mcp`;

const CLIENTS = {
  "claude-code": "Claude Code",
  cursor: "Cursor",
  codex: "Codex",
  vscode: "VS Code",
  json: "Other",
};
type Client = keyof typeof CLIENTS;

function ClientChoice({ client, onChange }: { client: Client; onChange(client: Client): void }): VNode {
  const options = Object.entries(CLIENTS) as [Client, string][];
  return (
    <Choice
      label="Your MCP client"
      hint=""
      name={useId()}
      value={client}
      options={options}
      onChange={onChange}
    />
  );
}

function Snippet({ client, made }: { client: Client; made: NewKey }): VNode {
  const { data, error } = useResource<ClientsAnswer>("/v1/clients", []);
  const setUp = data?.clients.find(({ id }) => id === client);
  if (!setUp) return <Problem text={error} />;
  const collection = made.collections?.includes("me") ? undefined : made.collections?.[0];
  const blanks: Record<string, string | undefined> = {
    MCP_URL,
    PILLION_KEY: made.key,
    COLLECTION: collection,
  };
  const template = collection ? setUp.templateElsewhere : setUp.template;
  return (
    <div class="stack" data-part="set-up">
      <p>{setUp.where}</p>
      <Copyable
        text={template.replace(/MCP_URL|PILLION_KEY|COLLECTION/g, (blank) => blanks[blank] ?? blank)}
        label="the set-up"
      />
    </div>
  );
}

export function SetUp({ made }: { made: NewKey }): VNode {
  const [client, setClient] = useState<Client>("claude-code");
  return (
    <>
      <ClientChoice client={client} onChange={setClient} />
      <Snippet client={client} made={made} />
    </>
  );
}

/** For the first run: a write key that is named after its client. */
export function QuickKey(): VNode {
  const { api, collection } = usePlace();
  const [client, setClient] = useState<Client>("claude-code");
  const [made, setMade] = useState<NewKey>();
  const { run, busy, error } = useAttempt();
  async function make(): Promise<void> {
    const body = {
      name: client === "json" ? "My agent" : CLIENTS[client],
      scope: "write",
      collections: [collection],
    };
    setMade(await api.request<NewKey>("POST", "/v1/keys", body));
  }
  return (
    <>
      <ClientChoice client={client} onChange={setClient} />
      {made ? (
        <>
          <Snippet client={client} made={made} />
          <p class="hint">The key is shown only now. This step is ticked when your agent first uses it.</p>
        </>
      ) : (
        <div class="buttons">
          <button type="button" class="button primary" aria-disabled={busy} onClick={() => run(make)}>
            Make a key
          </button>
        </div>
      )}
      <Problem text={error} />
    </>
  );
}
