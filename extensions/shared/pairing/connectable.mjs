import { createRequire } from "node:module";

const extensions = createRequire(import.meta.url)("./extensions.json");

/**
 * Who may send an extension a message: the other extension, and a console on this computer. The zip that a
 * hub serves adds that hub's own host. No other site can tell that Pillion is installed.
 */
export function connectable(kind) {
  const sibling = extensions[kind === "agent" ? "memory" : "agent"];
  return { ids: [sibling.id], matches: ["*://localhost/*", "*://127.0.0.1/*", "*://[::1]/*"] };
}
