// Bundles the extensions into dist/, or into the folder given as the first argument.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { manifest } from "./agent/manifest.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const outdir = join(resolve(process.argv[2] ?? join(here, "dist")), "agent");
const { version } = JSON.parse(await readFile(join(here, "package.json"), "utf8"));

await rm(outdir, { recursive: true, force: true });
const options = {
  absWorkingDir: here,
  outdir,
  bundle: true,
  minifySyntax: true,
  minifyWhitespace: true,
  target: "chrome125",
  define: { VERSION: JSON.stringify(version) },
  logLevel: "warning",
};
await Promise.all([
  build({
    ...options,
    entryPoints: { worker: "agent/worker/main.ts", hooks: "agent/hooks/main.ts", ui: "agent/ui/main.tsx" },
  }),
  // Copied into each document that an agent opens, so its size is time.
  build({ ...options, entryPoints: { page: "agent/page/main.ts" }, minifyIdentifiers: true }),
]);
await cp(join(here, "agent/static"), outdir, { recursive: true });
await writeFile(join(outdir, "manifest.json"), JSON.stringify(manifest(version), null, 2));
