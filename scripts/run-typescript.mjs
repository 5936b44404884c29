// Runs a TypeScript file, which Node 20 cannot do by itself.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const [entry] = process.argv.splice(2, 1);
const outfile = path.resolve("node_modules/.cache/wavegate", `${entry.replaceAll("/", "_")}.mjs`);
await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
await import(pathToFileURL(outfile));
