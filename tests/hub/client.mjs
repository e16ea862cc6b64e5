// An official TypeScript MCP client. Each line of input is a call, and gets one line of output.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const require = createRequire(new URL("../../extensions/", import.meta.url));
const { generation, url, key, command, env } = JSON.parse(process.argv[2]);
const old = generation === "sdk";
const load = (oldPath, path) =>
  require(old ? `@modelcontextprotocol/sdk/${oldPath}` : `@modelcontextprotocol/client${path}`);

const { Client } = load("client/index.js", "");
const { StreamableHTTPClientTransport } = load("client/streamableHttp.js", "");
const { StdioClientTransport } = load("client/stdio.js", "/stdio");

const client = new Client(
  { name: "test", version: "1" },
  { capabilities: { elicitation: { form: {} } }, ...(old ? {} : { versionNegotiation: { mode: "auto" } }) },
);
client.setRequestHandler(old ? load("types.js").ElicitRequestSchema : "elicitation/create", () => ({
  action: "accept",
  content: { decision: "allow" },
}));
await client.connect(
  command
    ? new StdioClientTransport({ command, args: ["mcp"], env })
    : new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${key}` } } }),
);

const tools = (await client.listTools()).tools.map((tool) => tool.name);
console.log(JSON.stringify({ tools, version: client.getNegotiatedProtocolVersion?.() }));
for await (const line of createInterface({ input: process.stdin })) {
  const result = await client.callTool(JSON.parse(line));
  console.log(result.content[0].text);
}
await client.close();
