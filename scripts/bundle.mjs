// Bundles everything that runs outside Next into dist/.
import { existsSync } from "node:fs";
import { build } from "esbuild";

const entryPoints = Object.entries({
  cli: "lib/cli/main.ts",
  runner: "lib/runner/main.ts",
})
  .filter(([, source]) => existsSync(source))
  .map(([out, source]) => ({ in: source, out }));

await build({
  entryPoints,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  // As ES modules, the bundles fail on dependencies that call `require` at run time.
  format: "cjs",
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  external: ["next", "@prisma/client", "@prisma/adapter-libsql"],
  logLevel: "warning",
});
