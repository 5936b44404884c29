import { existsSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../process/bundles";

const SDK_VERSION = "1.28";
const NEEDED = { runner: ["client"], worker: ["worker", "activity"] };

/** Looks where Node would, without a `require` that a bundler might follow. */
function isInstalled(name: string, folder = packageRoot()): boolean {
  if (existsSync(path.join(folder, "node_modules", name, "package.json"))) return true;
  return folder !== path.dirname(folder) && isInstalled(name, path.dirname(folder));
}

/** What to install, if this side lacks any of Temporal's optional packages. Loads none of them. */
export function describeMissingPackages(side: keyof typeof NEEDED): string | null {
  const missing = NEEDED[side]
    .map((name) => `@temporalio/${name}`)
    .filter((name) => !isInstalled(name));
  if (missing.length === 0) return null;
  const packages = missing.map((name) => `${name}@${SDK_VERSION}`).join(" ");
  return (
    "Remote workers need Temporal's packages, which the default install leaves out. " +
    `Add them where Wavegate is installed (with -g if it is global): npm install ${packages}`
  );
}
