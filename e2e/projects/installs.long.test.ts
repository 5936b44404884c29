import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { execaSync } from "execa";
import { expect, test, vi } from "vitest";
import { runChecks } from "../../lib/attempt/checks";
import { CURRENT_REPO } from "../../lib/plan/plan";
import { isAliveNow, processNamed } from "../../lib/process/identity";
import { needs } from "../support/needs";
import { until } from "../support/project";
import { scratch } from "../support/scratch";

const FILES = { ".gitignore": "node_modules\n.venv\ndist\n", "package.json": "{}", source: "one" };
const INSTALL = "mkdir -p node_modules/.bin && echo fresh > node_modules/dep";

const linesOf = (file) =>
  existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];

/** Runs checks in this process, in slots that share one store. */
function slotsOf(project, install) {
  const repo = { dir: project.dir, gitDir: `${project.dir}/.git`, name: CURRENT_REPO, label: "r" };
  const { home, shared } = project;
  const keeping = { refs: "refs/wavegate/run/saved", folder: `${home}/saved` };
  const readiness = {
    install: [`echo >> ${shared}/installs; ${install}`],
    ...{ setup: [], copy: [], sandbox: { level: "off", caches: [] } },
  };
  return {
    installs: () => linesOf(`${shared}/installs`).length,
    async output(slot, command) {
      const slotDir = `${home}/${slot}`;
      const site = {
        repos: [repo],
        slotDir,
        recordDir: `${slotDir}/log`,
        home,
        keeping,
        tag: home,
      };
      const [{ exit, tail }] = await runChecks({
        ...{ site, readiness, signal: new AbortController().signal },
        heads: { [CURRENT_REPO]: project.git("rev-parse", "HEAD") },
        checks: [{ id: "check", command, shell: true, repo: CURRENT_REPO, required: true }],
      });
      return exit === 0 ? tail.trim() : `exit ${exit}`;
    },
  };
}

test("one install serves every slot, and no change or damage to it reaches the next user", async () => {
  const project = scratch(FILES);
  project.write({ "../shared/store": "stored\n" });
  const shim = 'echo "cat $PWD/source" > node_modules/.bin/show; chmod +x node_modules/.bin/show';
  const links = `ln -s "$PWD/source" node_modules/own; ln ${project.shared}/store node_modules/hard`;
  const slots = slotsOf(project, `${INSTALL}; ${shim}; ${links}`);
  const look = "cd node_modules; cat dep hard; ls";
  const untouched = "fresh\nstored\ndep\nhard\nown";

  const own = [1, 2, 3].map((n) => slots.output(n, `printf ${n} > source; show; cat */own`));
  expect(await Promise.all(own)).toEqual(["11", "22", "33"]);
  const kept = await slots.output(1, "ls -i node_modules/dep");
  expect(await slots.output(1, "ls -i node_modules/dep")).toBe(kept);

  const sameTimeAndSize = "cp -p dep ../was; echo stale > dep; touch -r ../was dep";
  for (const [at, harm] of ["echo x >> hard", "rm dep", "touch new", sameTimeAndSize].entries()) {
    await slots.output(1 + (at % 3), `cd node_modules; ${harm}`);
    expect(await slots.output(1 + (at % 3), look)).toBe(untouched);
  }
  expect(await slots.output(4, look)).toBe(untouched);
  expect(project.read("../shared/store")).toBe("stored\n");
  expect(slots.installs()).toBe(1);

  execaSync("sh", ["-c", ": > $(echo installs/*/*/0/dep)"], { cwd: project.home });
  expect([await slots.output(5, look), slots.installs()]).toEqual([untouched, 2]);
});

test("it is due again for a manifest, a variable, a setting or a runtime, and not for a source", async () => {
  const project = scratch(FILES);
  const slots = slotsOf(project, INSTALL);
  const shim = `${project.shared}/node`;
  project.write({ [shim]: `#!/bin/sh\ncat ${shim}.version`, [`${shim}.version`]: "20" });
  execaSync("chmod", ["+x", shim]);
  vi.stubEnv("PATH", `${project.shared}:${process.env.PATH}`);
  vi.stubEnv("HOME", project.env.HOME);
  const changes = [
    [1, () => undefined],
    [1, () => project.commit({ source: "two" })],
    [2, () => project.commit({ "web/pnpm-lock.yaml": "" })],
    [3, () => vi.stubEnv("NODE_ENV", "production")],
    [4, () => project.write({ "../home/.npmrc": "omit=dev" })],
    [5, () => project.write({ [`${shim}.version`]: "22" })],
    [6, () => project.cli("clean")],
  ];
  try {
    for (const [installs, change] of changes) {
      await change();
      expect([await slots.output(1, "cat */dep"), slots.installs()]).toEqual(["fresh", installs]);
    }
  } finally {
    vi.unstubAllEnvs();
  }
});

const ORIGIN = `echo '{"url":"file:///r","dir_info":{}}' > .venv/direct_url.json`;

test.each([
  ["builds the project", "mkdir dist; cat s?urce > dist/out", "dist/out"],
  ["copies it in, as pip does", `mkdir .venv; cat s?urce > .venv/out; ${ORIGIN}`, ".venv/out"],
])("an install that %s runs for each tree", async (_, install, out) => {
  const project = scratch(FILES);
  const slots = slotsOf(project, install);
  expect(await slots.output(1, `cat ${out}`)).toBe("one");
  project.commit({ source: "two" });
  expect(await slots.output(1, `cat ${out}`)).toBe("two");
  expect([await slots.output(1, `cat ${out}`), slots.installs()]).toEqual(["two", 2]);
});

test("what names its own folder is installed once in each worktree; a failure is never kept", async () => {
  const project = scratch(FILES);
  const slots = slotsOf(project, `mkdir .venv; pwd > .venv/home; test -e ${project.shared}/online`);
  const isOwn = 'test "$(cat .venv/home)" = "$PWD" && echo own > .venv/home';
  expect(await slots.output(1, isOwn)).toBe("exit 1");
  project.write({ "../shared/online": "" });
  for (const slot of [1, 2, 1, 2]) expect(await slots.output(slot, isOwn)).toBe("");
  expect(slots.installs()).toBe(3);
});

test("a copy of pnpm's install leads to its own worktree's packages", async () => {
  needs("pnpm");
  const project = scratch({
    ...FILES,
    "pnpm-workspace.yaml": "packages: [core]\n",
    "package.json": '{"dependencies":{"core":"workspace:*"}}',
    "core/package.json": '{"name":"core","version":"1.0.0","bin":{"where":"where.js"}}',
    "core/where.js": "#!/usr/bin/env node\nconsole.log(__dirname);\n",
  });
  execaSync("chmod", ["+x", `${project.dir}/core/where.js`]);
  project.git("commit", "-qam", "Make it executable");
  const pnpm = `HOME=${project.env.HOME} pnpm install --offline --config.update-notifier=false`;
  const slots = slotsOf(project, pnpm);
  await slots.output(1, "true");
  project.commit({ source: "two" });
  const found = await slots.output(2, `where; grep -rl ${project.home}/1/ node_modules || true`);
  expect([found, slots.installs()]).toEqual([`${project.home}/2/open/r/core`, 1]);
});

test("the next wave is prepared at the gate, apart from the last, and may be killed", async () => {
  const project = scratch(FILES);
  const { shared, home } = project;
  const half = 'mkdir .venv; pwd > .venv/home; pwd >> "$SHARED/installs"';
  const install = `${half}; while test -e "$SHARED/hold"; do sleep 0.1; done; touch .venv/whole`;
  const worker = 'test -e .venv/whole && rm .venv/whole && pwd > "$WAVEGATE_NODE"';
  const after = (name, dep) => ({ files: [name], deps: [dep] });
  const plan = project.plan({ a: ["a"], b: after("b", "a"), c: after("c", "b") });
  const { run, branch } = await project.start(plan, worker, "--install", install);
  const worktreeOf = (node) => project.git("show", `${branch}:${node}`);
  const notices = `${home}/runs/${run}/preparing`;

  await until(() => existsSync(`${home}/work/${run}/2/ahead.json`));
  expect(await project.json("status", run)).toMatchObject({ runnerPid: null });
  expect(readdirSync(`${worktreeOf("a")}/.venv`)).toEqual(["home"]);
  // So that the next preparation finds no install, and hangs in its own.
  execaSync("rm", ["-r", `${home}/work/${run}/1/installs`]);
  project.write({ [`${shared}/hold`]: "" });
  const { ctimeMs } = statSync(`${home}/work/${run}/2/open/repo/.git`);
  expect(await project.json("continue", run)).toMatchObject({ state: "awaiting-continue" });
  expect(statSync(`${worktreeOf("b")}/.git`).ctimeMs).toBe(ctimeMs);

  await until(() => linesOf(`${shared}/installs`).length === 3);
  const preparer = processNamed(readdirSync(notices)[0]);
  const continued = project.json("continue", run);
  await until(() => readdirSync(notices).length === 0);
  expect(isAliveNow(preparer)).toBe(false);
  execaSync("rm", [`${shared}/hold`]);
  expect(await continued).toMatchObject({ state: "done" });
  const slots = linesOf(`${shared}/installs`).map((dir) => dir.split("/").at(-3));
  expect(slots).toEqual(["1", "2", "1", "1"]);
});

test("a worker whose change breaks the install is started to mend it, and so is a resolver", async () => {
  const project = scratch(FILES);
  const worker = `cat > "$SHARED/brief"; echo "[$WAVEGATE_NODE$WAVEGATE_ATTEMPT]" > package.json`;
  const install = `! grep -F -e "[a1]" -e "<<<" package.json && ${INSTALL}`;
  const flags = ["--install", install, "--check", "test -e node_modules/dep"];
  const { run, state } = await project.start(
    project.plan({ a: ["package.json"] }),
    worker,
    ...flags,
  );
  expect(state).toBe("blocked");
  expect((await project.json("retry", run, "a", "--with-output")).state).toBe("done");
  expect(project.read("../shared/brief")).toMatch(/not ready.*exited with 1.*\[a1\]/s);

  project.commit({ "package.json": "[0]\n" });
  expect((await project.json("update", run, "--resolve")).state).toBe("done");
  expect(project.read("../shared/brief")).toMatch(/not ready.*<<</s);
});

test("what a reused install wrote is no worker's stray, although git does not ignore it", async () => {
  const project = scratch({ "package.json": "{}", "package-lock.json": "old" });
  const install = `echo >> "$SHARED/installs"; ${INSTALL}; echo new > package-lock.json`;
  const worker = 'cat node_modules/dep package-lock.json > "$WAVEGATE_NODE"';
  const plan = project.plan({ a: ["a"], b: ["b"], c: { files: ["c"], deps: ["a"] } });
  const status = await project.finish(await project.start(plan, worker, "--install", install));

  expect(status.state).toBe("done");
  expect(linesOf(`${project.shared}/installs`)).toHaveLength(1);
  expect(project.git("diff", "--name-only", "main", status.branch)).toBe("a\nb\nc");
  expect(project.git("show", `${status.branch}:c`)).toBe("fresh\nnew");
});

test("a wide wave has as many checkouts as workers, and ending the run frees them", async () => {
  const project = scratch();
  // A sprint contract would be cut into waves of two.
  const waves = [[..."abcde"], ["z"]];
  const plan = `${project.root}/plan.json`;
  const impl = {
    ...{ title: "Wide", feature_slug: "wide", verdict: "SUITABLE" },
    file_ownership: waves.flatMap((ids, at) =>
      ids.map((id) => ({ file: id, agent: id, wave: at + 1 })),
    ),
    waves: waves.map((ids, at) => ({
      number: at + 1,
      agents: ids.map((id) => ({ id, task: id })),
    })),
  };
  project.write({ [plan]: JSON.stringify({ ...impl, test_command: "true" }) });
  const worker = 'echo > "$WAVEGATE_NODE"';
  const { run, branch } = await project.start(plan, worker, "--max-workers", "2");
  expect(readdirSync(`${project.home}/work/${run}`)).toEqual(["1", "2", "checks"]);
  expect(project.git("diff", "--name-only", "main", branch)).toBe([..."abcde"].join("\n"));
  await project.cli("end", run);
  await until(() => ["work", "trash"].every((at) => !readdirSync(`${project.home}/${at}`)[0]));
});
