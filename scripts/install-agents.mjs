// Installs the real agents that the conformance suite drives. They are not part of the product.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

const VERSIONS = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
};
const folder = path.join(homedir(), ".cache", "wavegate-test-agents");
const modules = path.join(folder, "node_modules");

function installedVersion(name) {
  const manifest = path.join(modules, name, "package.json");
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).version : null;
}

const wanted = Object.entries(VERSIONS);
if (wanted.some(([name, version]) => installedVersion(name) !== version)) {
  mkdirSync(folder, { recursive: true });
  const packages = wanted.map(([name, version]) => `${name}@${version}`);
  execFileSync("npm", ["install", "--prefix", folder, "--save-exact", ...packages], {
    cwd: folder,
    stdio: "inherit",
  });
}
