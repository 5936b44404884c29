// Installs and builds what is missing. It imports no package, since there may be none yet.
// With "product", it leaves out the packages that only tests, linters and remote workers need.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

const NOT_FOR_THE_PRODUCT =
  /eslint|playwright|^@temporalio\/|^(fast-check|globals|prettier|sharp|vitest)$/;
const QUIETLY = [
  "--include=dev",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--prefer-offline",
];
const FOLDER = ".installing";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (program, args, cwd) => execFileSync(program, args, { stdio: "inherit", cwd });

/**
 * The lockfile names no registry, so npm would read the list of every version of each package just
 * to find its address. Most registries keep it in the same place, and its hash is still checked.
 */
function withUsualAddresses(text) {
  const registry = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" });
  const lockfile = JSON.parse(text);
  for (const [folder, entry] of Object.entries(lockfile.packages)) {
    if (!entry.integrity) continue;
    const name = entry.name ?? folder.split("node_modules/").at(-1);
    const file = `${name.split("/").at(-1)}-${entry.version}.tgz`;
    entry.resolved = `${registry.trim().replace(/\/$/, "")}/${name}/-/${file}`;
  }
  return JSON.stringify(lockfile);
}

/** npm cannot install part of a manifest, so it is given a shorter one with the same lockfile. */
function installProduct() {
  const { name, dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const needed = Object.entries(devDependencies).filter(([key]) => !NOT_FOR_THE_PRODUCT.test(key));
  const manifest = { name, dependencies, devDependencies: Object.fromEntries(needed) };
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  writeFileSync(`${FOLDER}/package.json`, JSON.stringify(manifest));
  const install = (lockfile) => {
    writeFileSync(`${FOLDER}/package-lock.json`, lockfile);
    run("npm", ["install", ...QUIETLY], FOLDER);
  };
  const lockfile = readFileSync("package-lock.json", "utf8");
  try {
    install(withUsualAddresses(lockfile));
  } catch {
    console.log("Trying again, and asking the registry where each package is…");
    install(lockfile);
  }
  rmSync("node_modules", { recursive: true, force: true });
  renameSync(`${FOLDER}/node_modules`, "node_modules");
  rmSync(FOLDER, { recursive: true });
}

const isCurrent = changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json");
const has = (name) => changedAt(`node_modules/${name}`) > 0;
if (process.argv[2] === "product" && !has("vitest")) {
  if (!isCurrent || !has("esbuild")) installProduct();
} else if (!isCurrent || !has("vitest")) {
  run("npm", ["ci", ...QUIETLY]);
}
run(process.execPath, ["scripts/build.mjs"]);
