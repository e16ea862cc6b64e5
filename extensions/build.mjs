// Bundles the extensions and the console into dist/, or into the folder given as the first argument.
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import * as agent from "./agent/manifest.mjs";
import { forFirefox } from "./firefox.mjs";
import * as memory from "./memory/manifest.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const dist = resolve(process.argv[2] ?? join(here, "dist"));
const { version } = JSON.parse(await readFile(join(here, "package.json"), "utf8"));

/** What is `injected` is copied into each document, so its size is time. */
const bundles = {
  agent: {
    manifest: agent.manifest,
    entries: { worker: "worker/main.ts", hooks: "hooks/main.ts", ui: "ui/main.tsx" },
    injected: { page: "page/main.ts" },
  },
  memory: {
    manifest: memory.manifest,
    entries: { worker: "worker/main.ts", ui: "ui/main.tsx" },
    injected: { page: "page/main.ts", frame: "page/frame.ts" },
  },
  console: { entries: { console: "main.tsx" } },
};

bundles["agent-firefox"] = {
  manifest: () => forFirefox("agent", agent.manifest(version), Object.keys(agent.firefoxPermissions)),
  entries: { ...bundles.agent.entries, worker: "firefox/worker.ts", hooks: "firefox/hooks.ts" },
  injected: { page: "firefox/page.ts" },
};
bundles["memory-firefox"] = {
  ...bundles.memory,
  manifest: () => forFirefox("memory", memory.manifest(version)),
};

/** The stores ask for these when an extension is submitted. */
const reasons = {
  agent: { ...agent.permissions, ...agent.firefoxPermissions, ...agent.hosts },
  memory: { ...memory.permissions, ...memory.optionalPermissions, ...memory.hosts },
};

async function bundle(name, { manifest, entries, injected = {} }) {
  const [source, outdir] = [join(here, name.split("-")[0]), join(dist, name)];
  const compile = (given, minifyIdentifiers) =>
    build({
      absWorkingDir: here,
      entryPoints: Object.entries(given)
        .map(([out, path]) => ({ out, in: join(source, path) }))
        .filter((entry) => existsSync(entry.in)),
      outdir,
      bundle: true,
      minifySyntax: true,
      minifyWhitespace: true,
      minifyIdentifiers,
      target: name.endsWith("firefox") ? "firefox140" : "chrome125",
      define: { VERSION: JSON.stringify(version) },
      logLevel: "warning",
    });
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  await Promise.all([compile(entries, false), compile(injected, true)]);
  if (existsSync(join(source, "static"))) await cp(join(source, "static"), outdir, { recursive: true });
  if (manifest) await writeFile(join(outdir, "manifest.json"), JSON.stringify(manifest(version), null, 2));
}

await Promise.all(Object.entries(bundles).map(([name, parts]) => bundle(name, parts)));
await writeFile(join(dist, "permissions.json"), JSON.stringify(reasons, null, 2));
