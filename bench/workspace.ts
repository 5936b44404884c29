// A real npm workspace. Its dependencies come from a registry on loopback.
import assert from "node:assert/strict";
import { execa } from "execa";
import { Project } from "../e2e/support/project";
import { serveRegistry } from "../e2e/support/registry";
import { duration, sum, type Figure } from "./measure";
import { byScript } from "./script";
import { throughWavegate } from "./waves";

const counted = (who: string, command: string): string =>
  `echo ${who} >> "$SHARED/installs"; ${command}`;

const WORK = {
  install: counted("install", "npm ci"),
  check: "npm test",
  worker: `case $WAVEGATE_NODE in
    adds) ${counted("worker", "npm install --workspace app second")};;
    edits) echo 'exports.more = 1;' >> packages/core/index.js;;
    uses) node -e 'require("second")' && echo 'require("second");' >> packages/app/index.js;;
  esac`,
};

const FILES = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({
    name: "shop",
    workspaces: ["packages/*"],
    scripts: { test: "node packages/app/index.js" },
  }),
  "packages/core/package.json": '{"name":"core","version":"1.0.0","dependencies":{"first":"1"}}',
  "packages/core/index.js": 'require("first");\n',
  "packages/app/package.json": '{"name":"app","version":"1.0.0","dependencies":{"core":"1"}}',
  "packages/app/index.js": 'require("core");\n',
};

export async function benchWorkspace(): Promise<Figure[]> {
  const project = new Project(FILES);
  project.env.WAVEGATE_SANDBOX = "auto";
  const { server, address } = await serveRegistry(project, ["first", "second"]);
  const settings = [`registry=${address}`, "audit=false", "fund=false", "update-notifier=false"];
  project.write({ "../home/.npmrc": settings.join("\n") });
  const options = { cwd: project.dir, env: project.env, extendEnv: false };
  await execa("npm", ["install", "--package-lock-only"], options);
  project.commit({ "package-lock.json": project.read("package-lock.json") });
  const takeCount = (): string[] => {
    const lines = project.read("../shared/installs").trim().split("\n");
    project.write({ "../shared/installs": "" });
    return lines;
  };

  const script = await byScript(project, [["adds", "edits"], ["uses"]], WORK);
  const theirs = takeCount();
  const plan = project.plan({
    adds: ["packages/app/package.json", "package-lock.json"],
    edits: ["packages/core/index.js"],
    uses: { files: ["packages/app/index.js"], deps: ["adds", "edits"] },
  });
  const ours = await throughWavegate(project, plan, WORK, "--caches", project.shared);
  const installs = takeCount();
  assert.equal(ours.tree, script.tree);
  server.close();
  await project.remove();

  const own = installs.filter((who) => who === "worker").length;
  const value =
    `${installs.length} installs, ${own} of them a worker's, in ${duration(sum(ours.waves))}, ` +
    `against ${theirs.length} in ${duration(sum(script.waves))} for the script`;
  const name = "An npm workspace, 3 tasks in 2 waves, one adding a dependency";
  return [{ name, value, met: installs.length <= 3 && own === 1 }];
}
