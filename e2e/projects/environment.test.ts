import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { execaSync } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { rebaseVariables } from "../../lib/attempt/environment/rebase";
import { sitePackagesOf } from "../../lib/attempt/environment/python";
import { openWorkspace } from "../../lib/attempt/workspace";
import { environmentWarnings } from "../../lib/draft/environment-warnings";
import { findRepository } from "../../lib/git/repository";
import { needs } from "../support/needs";
import { scratch } from "../support/scratch";

afterEach(() => void vi.unstubAllEnvs());

/** Opens a worktree of the last commit, and returns a function that runs a command there. */
async function worktreeOf(project, copy = []) {
  const repo = { ...(await findRepository(project.dir)), name: ".", label: "repo" };
  const [slotDir, recordDir] = ["a slot", "record"].map((name) => path.join(project.home, name));
  const site = { repos: [repo], slotDir, recordDir, home: project.home, tag: project.root };
  const readiness = { setup: [], copy, sandbox: { level: "off", caches: [] } };
  const heads = { ".": project.git("rev-parse", "HEAD") };
  const workspace = await openWorkspace(site, heads, readiness, new AbortController().signal);
  return async (command) =>
    (await workspace.run({ id: "c", command, shell: true, repo: ".", required: true })).tail.trim();
}

function link(project, name, target) {
  mkdirSync(path.dirname(path.resolve(project.dir, name)), { recursive: true });
  symlinkSync(target, path.resolve(project.dir, name));
}

test("every variable that leads to the checkout is led to the worktree, however it is spelt", () => {
  const project = scratch(null);
  const [checkout, worktree] = ["my repo", "tree"].map((name) => path.join(project.root, name));
  project.write({ [`${checkout}/key.json`]: "", [`${checkout}/hook.js`]: "" });
  project.write({ [`${worktree}/hook.js`]: "" });
  link(project, "../alias", checkout);
  const env = {
    PATH: `/usr/bin:${checkout}/bin`,
    PYTHONPATH: `${checkout}:${project.root}/alias/src`,
    NODE_OPTIONS: `--require="${checkout}/hook.js"`,
    CFLAGS: `-I${checkout}/include`,
    DATABASE_URL: `sqlite:///${checkout}/dev.db`,
    GIT_DIR: `${checkout}/.git`,
    KEY_FILE: `${checkout}/key.json`,
    NEIGHBOUR: `${checkout}-other/src`,
    CODEX_HOME: `${checkout}/.codex`,
  };
  expect(rebaseVariables(env, [{ checkout, worktree }])).toStrictEqual({
    PATH: `/usr/bin:${worktree}/bin`,
    PYTHONPATH: `${worktree}:${worktree}/src`,
    NODE_OPTIONS: `--require="${worktree}/hook.js"`,
    CFLAGS: `-I${worktree}/include`,
    DATABASE_URL: `sqlite:///${worktree}/dev.db`,
    GIT_DIR: undefined,
  });
});

const hookFor = (dir) => `import sys, importlib.util as util
class Finder:
    def find_spec(name, *rest):
        return util.spec_from_file_location(name, '${dir}/hooked.py') if name == "hooked" else None
sys.meta_path.append(Finder)
`;

test.each([
  ["active in the checkout", ".venv", true, []],
  ["active elsewhere", "../envs/shop", true, []],
  ["copied", ".venv", false, [".venv"]],
  ["active and copied", ".venv", true, [".venv"]],
  ["elsewhere, behind a copied link", "../envs/shop", false, [".venv"]],
])("a virtualenv that is %s imports the worktree's code", async (_name, place, active, copy) => {
  needs("python3");
  const project = scratch({ "src/shop.py": "print('commit')", "hooked.py": "print('commit')" });
  const venv = path.resolve(project.dir, place);
  execaSync("python3", ["-m", "venv", "--without-pip", venv]);
  const [packages] = sitePackagesOf(venv);
  project.write({
    "src/shop.py": "print('checkout')",
    "hooked.py": "print('checkout')",
    [`${venv}/.gitignore`]: "*",
    [`${venv}/bin/shop`]: `#!${venv}/bin/python\nimport dependency, shop, hooked\n`,
    [`${packages}/dependency.py`]: "",
    [`${packages}/shop.pth`]: `${project.dir}/src\n`,
    [`${packages}/__editable___hooked_finder.py`]: hookFor(project.dir),
    [`${packages}/__editable__.hooked.pth`]: "import __editable___hooked_finder\n",
  });
  chmodSync(`${venv}/bin/shop`, 0o755);
  if (copy.length > 0 && place !== ".venv") link(project, ".venv", venv);
  if (active) vi.stubEnv("PATH", `${venv}/bin:${process.env.PATH}`);
  vi.stubEnv("VIRTUAL_ENV", active ? venv : undefined);

  const run = await worktreeOf(project, copy);
  expect(await run("shop")).toBe("commit\ncommit");
  expect(await run("rm hooked.py; shop")).toContain("Error");
  await run(`touch "$(python -c 'import site; print(site.getsitepackages()[0])')/added.py"`);
  expect(existsSync(`${packages}/added.py`)).toBe(false);
});

test("copied links and launchers neither dangle nor lead back", async () => {
  const project = scratch({
    ".gitignore": "node_modules\n.env*\nsecrets\ndist\n",
    "packages/core/name": "commit\n",
  });
  const { dir } = project;
  project.write({
    "packages/core/name": "checkout\n",
    "packages/core/dist/built": "stale\n",
    "../beside": "beside\n",
    "secrets/dev": "inside\n",
    ".env.paths": `SOURCES=${dir}/packages\n`,
    "node_modules/.bin/core": `#!/bin/sh\ncat "${dir}/packages/core/name"\n`,
  });
  chmodSync(`${dir}/node_modules/.bin/core`, 0o755);
  link(project, "node_modules/absolute", `${dir}/packages/core`);
  link(project, "node_modules/relative", "../packages/core");
  link(project, "node_modules/built", "../packages/core/dist/built");
  link(project, ".env.beside", "../beside");
  link(project, ".env.inside", "secrets/dev");

  const run = await worktreeOf(project, ["node_modules", ".env.*"]);
  rmSync(`${dir}/secrets`, { recursive: true });
  expect(await run("cat node_modules/absolute/name node_modules/relative/name; core")).toBe(
    "commit\ncommit\ncommit",
  );
  expect(await run("cat .env.beside .env.inside")).toBe("beside\ninside");
  expect(await run("cat node_modules/built")).toContain("No such file");
  expect(await run('grep -c "^SOURCES=$PWD/packages$" .env.paths')).toBe("1");
});

test("what cannot be led to the worktree is warned of, and nothing else", () => {
  const project = scratch({ "bin/tracked": "" });
  const { dir, root } = project;
  const origin = (editable) => JSON.stringify({ url: `file://${dir}`, dir_info: { editable } });
  project.write({
    "tools/ignored": "",
    "../venv/pyvenv.cfg": "",
    "../named/pyvenv.cfg": "",
    "../named/lib/python3/site-packages/shop.pth": `${dir}/src\n`,
    "../venv/lib/python3/site-packages/copied-1.dist-info/direct_url.json": origin(false),
    "../venv/lib/python3/site-packages/editable-1.dist-info/direct_url.json": origin(true),
  });
  for (const file of ["bin/tracked", "tools/ignored"]) chmodSync(`${dir}/${file}`, 0o755);
  link(project, "../global/linked", `${dir}/bin/tracked`);

  const warnings = environmentWarnings({
    checkout: dir,
    files: new Set(["bin/tracked"]),
    commands: [
      "CI=1 tracked && linked",
      "ignored",
      `ls ${dir}/bin`,
      `ls ${dir}-other`,
      `${root}/named/bin/pytest`,
      `${root}/venv/bin/ruff`,
    ],
    env: { PATH: `${dir}/bin:${dir}/tools:${root}/global:/bin`, VIRTUAL_ENV: `${root}/venv` },
  });
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("a copy of copied"),
    expect.stringContaining("linked is a link"),
    expect.stringContaining("ignored comes from tools"),
    expect.stringContaining('/bin" names your checkout'),
    expect.stringContaining("/named, which imports from your checkout"),
  ]);
});

test("an editable install outside any virtualenv yields to the worktree", async () => {
  needs("python3");
  const project = scratch({ "pyproject.toml": "", "src/shop.py": "print('commit')" });
  vi.stubEnv("PYTHONUSERBASE", `${project.root}/user`);
  const python = (code) => execaSync("python3", ["-c", code]).stdout;
  const packages = python("import site; print(site.getusersitepackages())");
  project.write({
    "src/shop.py": "print('checkout')",
    [`${packages}/shop.pth`]: `${project.dir}/src\n`,
  });
  const run = await worktreeOf(project);
  expect(await run("python3 -c 'import shop'")).toBe("commit");
});
