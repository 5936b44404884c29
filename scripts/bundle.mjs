// Bundles everything that runs outside Next into dist/.
import { createHash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Script } from "node:vm";
import { build } from "esbuild";

const WORTH_CACHING = 100_000;
const HASH_LENGTH = 64;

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
  external: [
    "next",
    "@prisma/client",
    "libsql",
    "elkjs",
    "@vscode/tree-sitter-wasm",
    "@temporalio/*",
  ],
  // The whole client would load its network transports into every command.
  alias: { "@libsql/client": "./node_modules/@libsql/client/lib-esm/sqlite3.js" },
  logLevel: "warning",
});

// Renamed into place, because a live run may start one of these at any moment.
function put(file, contents) {
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}

// Compiling a large bundle is a quarter of a command's time, so it starts from V8's code cache.
// V8 refuses the cache of another Node, but knows a source only by its length: hence the hash.
const loader = (name) => `const { readFileSync } = require("node:fs");
const { Script } = require("node:vm");
const filename = __dirname + "/${name}.bundle.js";
const source = readFileSync(filename, "utf8");
const cache = readFileSync(__dirname + "/${name}.cache");
const isCurrent = source.endsWith(cache.toString("latin1", 0, ${HASH_LENGTH}));
const cachedData = isCurrent ? cache.subarray(${HASH_LENGTH}) : undefined;
new Script(source, { filename, cachedData }).runInThisContext()(exports, require, module, __filename, __dirname);
`;

mkdirSync("dist", { recursive: true });
for (const { path, text } of outputFiles) {
  const name = basename(path, ".js");
  if (text.length < WORTH_CACHING) {
    put(path, text);
    continue;
  }
  const hash = createHash("sha256").update(text).digest("hex");
  const source = `(function (exports, require, module, __filename, __dirname) {${text}\n})\n//${hash}`;
  const filename = `dist/${name}.bundle.js`;
  const cachedData = new Script(source, { filename }).createCachedData();
  put(`dist/${name}.cache`, Buffer.concat([Buffer.from(hash), cachedData]));
  put(filename, source);
  put(path, loader(name));
}
