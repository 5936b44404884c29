// Installs and builds what is missing. It imports no package, since there may be none yet.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

const installed = changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json");
if (!installed || !changedAt("node_modules/esbuild")) {
  run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
run(process.execPath, "scripts/build.mjs");
