// Bundles everything that runs outside Next into dist/.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const entryPoints = {
  cli: "lib/cli/main.ts",
  runner: "lib/runner/main.ts",
  lander: "lib/runner/lander.ts",
  keeper: "lib/control/keeper-main.ts",
  scout: "lib/control/scout-main.ts",
  reaper: "lib/process/reaper.ts",
  "guard-hook": "lib/workers/guard-hook.ts",
};

const { outputFiles } = await build({
  entryPoints,
  outdir: "dist",
  write: false,
  bundle: true,
  platform: "node",
  target: "node20",
  // As ES modules, the bundles fail on dependencies that call `require` at run time.
  format: "cjs",
  // `require` loads an external package once; `import()` would parse it three times.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  // Every command parses its whole bundle, so what is large and seldom needed stays outside.
  external: ["next", "@prisma/client", "libsql", "elkjs", "@temporalio/*"],
  // The whole client would load its network transports into every command.
  alias: { "@libsql/client": "./node_modules/@libsql/client/lib-esm/sqlite3.js" },
  logLevel: "warning",
});

// Renamed into place, because a live run may start one of these at any moment.
mkdirSync("dist", { recursive: true });
for (const { path, contents } of outputFiles) {
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}
