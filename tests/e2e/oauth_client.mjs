// An official TypeScript MCP client that knows only the address. It prints where the person has to go,
// reads where their browser ended up, and then prints the answer of one call.
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const require = createRequire(new URL("../../extensions/", import.meta.url));
const [generation, url, redirectUrl] = process.argv.slice(2);
const load = (oldPath) =>
  require(generation === "sdk" ? `@modelcontextprotocol/sdk/client/${oldPath}` : "@modelcontextprotocol/client");
const { Client } = load("index.js");
const { StreamableHTTPClientTransport } = load("streamableHttp.js");
const { UnauthorizedError } = load("auth.js");

const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: `TypeScript ${generation}`, redirect_uris: [redirectUrl] },
  redirectToAuthorization: (address) => console.log(address.href),
};
for (const name of ["ClientInformation", "Tokens", "CodeVerifier", "DiscoveryState"]) {
  let kept;
  authProvider[name[0].toLowerCase() + name.slice(1)] = () => kept;
  authProvider[`save${name}`] = (value) => {
    kept = value;
  };
}

const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const newClient = () => new Client({ name: "test", version: "1" });
const first = transport();
await newClient()
  .connect(first)
  .catch((error) => {
    if (!(error instanceof UnauthorizedError)) throw error;
  });
const [landed] = await once(createInterface({ input: process.stdin }), "line");
await first.finishAuth(new URL(landed).searchParams.get("code"));

const client = newClient();
await client.connect(transport());
console.log((await client.callTool({ name: "browser_status", arguments: {} })).content[0].text);
await client.close();
process.exit();
