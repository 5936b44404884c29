import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { execa } from "execa";
import { expect, test } from "vitest";
import { needsSandbox } from "../support/needs";
import { until, WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const TWO_WAVES = { a: ["a"], b: { files: ["b"], deps: ["a"] } };
const HELD = `${WRITE_OWNED}; pwd > "$SHARED/tree"; until [ -e "$SHARED/go" ]; do sleep 0.05; done`;
const storeOf = (project) => new PrismaLibSql({ url: `file:${project.home}/store.db` }).connect();

async function heldRun(project, worker = HELD) {
  const run = await project.propose(project.plan(TWO_WAVES), worker);
  const status = await project.json("approve", run, "--detach");
  await until(() => existsSync(`${project.shared}/tree`));
  return status;
}

const settled = (project, run) =>
  until(async () => {
    const status = await project.json("status", run);
    return status.state !== "running" && status;
  });

test("work that a killed runner never saved survives resume and clean", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["README.md", "new"] });
  const worker =
    'mkdir "$SHARED/once" || exit 1; echo edited > README.md; echo created > new; touch "$SHARED/ready"; sleep 600';
  const { run, runnerPid } = await project.json(
    "approve",
    await project.propose(plan, worker),
    "--detach",
  );
  await until(() => existsSync(`${project.shared}/ready`));
  process.kill(runnerPid, "SIGKILL");
  expect(await settled(project, run)).toMatchObject({ state: "interrupted" });
  expect((await project.json("clean")).kept).toMatchObject([{ run }]);

  const { ref } = nodeOf(await project.json("resume", run), "a");
  await project.json("end", run);
  await project.json("clean");
  project.git("gc", "--quiet", "--prune=now");
  expect([project.git("show", `${ref}:README.md`), project.git("show", `${ref}:new`)]).toEqual([
    "edited",
    "created",
  ]);
});

test("a full disk stops the run with a message, and it goes on once there is room", async () => {
  needsSandbox();
  const project = scratch();
  mkdirSync(project.home);
  const worker = `${WRITE_OWNED}; mkdir "$SHARED/once" && head -c 8000000 /dev/zero > "${project.home}/filler"; true`;
  const story = `w() { node ${project.bin} "$@" --json; }
    run=$(w run "$1" --command "$2" | node -p 'JSON.parse(fs.readFileSync(0)).run')
    w approve $run > "$SHARED/full"; rm "$WAVEGATE_HOME/filler"
    w resume $run > "$SHARED/freed"`;
  const small = ["--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", project.home];
  const args = [...small, "sh", "-c", story, "sh", project.plan({ a: ["a"] }), worker];
  await execa("bwrap", args, {
    cwd: project.dir,
    env: project.env,
    extendEnv: false,
    reject: false,
  });

  const full = JSON.parse(project.read("../shared/full"));
  expect(full.error ?? full.reason).toMatch(/disk is full|no space left/i);
  const freed = JSON.parse(project.read("../shared/freed"));
  expect(freed.state).toBe("done");
  expect(project.git("show", `${freed.branch}:a`)).toMatch(/^a/);
});

test("a locked store refuses a decision, which succeeds once the lock is gone", async () => {
  const project = scratch();
  const run = await project.propose(project.plan({ a: ["a"] }));
  const other = await storeOf(project);
  await other.executeScript("PRAGMA locking_mode = NORMAL");
  const transaction = await other.startTransaction();
  await transaction.executeRaw({ sql: 'DELETE FROM "Repository"', args: [], argTypes: [] });
  expect(await project.json("approve", run)).toMatchObject({
    state: "awaiting-approval",
    error: expect.stringContaining("locked"),
  });
  await transaction.rollback();
  expect(await project.json("approve", run)).toMatchObject({ state: "done" });
});

test("a damaged store says where the work is, and is left as it is", async () => {
  const project = scratch();
  const { run, branch } = await project.start(project.plan({ a: ["a"] }));
  for (const side of ["-wal", "-shm"]) rmSync(`${project.home}/store.db${side}`, { force: true });
  project.write({ "../state/store.db": "not a database ".repeat(100) });
  expect((await project.json("status", run)).error).toMatch(/damaged.*refs\/wavegate/);
  expect(project.read("../state/store.db")).toMatch(/^not a database/);
  expect(project.git("show", `${branch}:a`)).toBe("a");
});

test("a newer version's events hide no other run, and its store is refused", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["a"] });
  const [newer, known] = [await project.propose(plan), await project.propose(plan)];
  const store = await storeOf(project);
  await store.executeScript(`INSERT INTO "Event" VALUES ('${newer}', 2, '{"v":2}')`);
  expect((await project.json("approve", newer)).error).toMatch(/newer Wavegate.*Upgrade/);
  expect((await project.json("status")).map(({ run }) => run)).toEqual([known]);
  await store.executeScript("PRAGMA user_version = 999");
  expect((await project.json("status")).error).toMatch(/newer Wavegate. Upgrade/);
});

test("a live runner outlasts the removal of the version that started it", async () => {
  const project = scratch();
  const [current, old] = [project.bin, `${project.root}/old`];
  for (const part of ["bin", "dist", "prisma"]) cpSync(part, `${old}/${part}`, { recursive: true });
  symlinkSync(path.resolve("node_modules"), `${old}/node_modules`);
  project.bin = `${old}/bin/wavegate.js`;
  const { run } = await heldRun(project);
  rmSync(old, { recursive: true });
  project.bin = current;
  project.write({ "../shared/go": "" });
  expect(await project.finish(await settled(project, run))).toMatchObject({ state: "done" });
});

test("a worktree that is deleted under its worker fails the node, which can run again", async () => {
  const project = scratch();
  const { run } = await heldRun(project);
  rmSync(`${project.home}/work`, { recursive: true });
  project.write({ "../shared/go": "" });
  expect(await settled(project, run)).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("deleted"),
  });
  expect(await project.finish(await project.json("resume", run))).toMatchObject({ state: "done" });
});

test("worktrees and a result branch that are deleted at a gate come back", async () => {
  const project = scratch();
  const { run, branch } = await project.start(project.plan(TWO_WAVES));
  rmSync(`${project.home}/work`, { recursive: true });
  project.git("branch", "--delete", "--force", branch);
  project.git("gc", "--quiet", "--prune=now");
  expect(await project.json("continue", run)).toMatchObject({ state: "done" });
  expect(project.git("ls-tree", "--name-only", branch)).toBe("README.md\na\nb");
});

test("a result branch that someone else moved is never overwritten", async () => {
  const project = scratch();
  const { run, branch } = await project.start(project.plan(TWO_WAVES));
  project.git("switch", "--quiet", branch);
  project.git("commit", "--quiet", "--amend", "--message", "Mine");
  expect(await project.json("continue", run)).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("Rename it"),
  });
  project.git("branch", "--move", "kept");
  expect(await project.json("resume", run)).toMatchObject({
    state: "done",
    nodes: [{ attempts: 1 }, { attempts: 1 }],
  });
});

test("a moved repository is named, and a link leads the run to it", async () => {
  const project = scratch();
  const { run } = await project.start(project.plan(TWO_WAVES), WRITE_OWNED, "--sandbox", "on");
  const before = project.dir;
  renameSync(before, (project.dir = `${project.root}/moved`));
  expect(await project.json("continue", run)).toMatchObject({
    state: "awaiting-continue",
    error: expect.stringContaining("no longer at"),
  });
  symlinkSync(project.dir, before);
  await project.json("continue", run);
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
  expect(project.read("b")).toBe("b\n");
});

test("two runs on one repository work at once, and both land", async () => {
  const project = scratch();
  const worker = `touch "$SHARED/$WAVEGATE_NODE"; until [ -e "$SHARED/x" -a -e "$SHARED/y" ]; do sleep 0.05; done; ${WRITE_OWNED}`;
  const runs = await Promise.all(
    ["x", "y"].map((name) =>
      project.start(project.plan({ [name]: [name] }, {}, `${name}.json`), worker),
    ),
  );
  for (const { run, checkoutChanges } of runs) {
    expect(checkoutChanges).toEqual([]);
    expect(await project.json("land", run)).toMatchObject({ state: "landed" });
  }
  expect(project.git("ls-files")).toBe("README.md\nx\ny");
});

test("whoever empties the trash leaves the folder, which another run may be moving into", async () => {
  const project = scratch();
  const trash = `${project.home}/trash`;
  const { run } = await project.start(project.plan({ a: ["a"] }));
  await until(() => readdirSync(trash).length === 0);
  for (const command of [["land", run], ["clean"]]) {
    project.write({ [`${trash}/left/file`]: "" });
    expect(await project.json(...command)).toMatchObject({ exit: 0 });
    await until(() => readdirSync(trash).length === 0);
  }
});

test("finished runs keep no worktrees, and clean follows no link", async () => {
  const project = scratch();
  const plan = project.plan(TWO_WAVES);
  await project.finish(await project.start(plan));
  expect(readdirSync(`${project.home}/work`)).toEqual([]);

  project.write({ "../shared/precious": "x".repeat(1e6) });
  const waiting = await project.start(
    plan,
    `${WRITE_OWNED}; ln -s "$SHARED" "$WAVEGATE_RESULT.link"`,
  );
  symlinkSync(project.shared, `${project.home}/work/${waiting.run}/link`);
  const preview = await project.json("clean", "--dry-run");
  expect(preview.bytes).toBeGreaterThan(0);
  expect(preview.bytes).toBeLessThan(1e6);
  expect(readdirSync(`${project.home}/work`)).toEqual([waiting.run]);
  await project.json("clean");
  expect(readdirSync(`${project.home}/work`)).toEqual([]);
  expect(existsSync(`${project.shared}/precious`)).toBe(true);
  expect(await project.finish(waiting)).toMatchObject({ state: "done" });
});

test("state is private, also in a folder that others can enter", async () => {
  const project = scratch();
  mkdirSync(project.home, { mode: 0o755 });
  await project.start(project.plan(TWO_WAVES), WRITE_OWNED, "--check", "true");
  const open = readdirSync(project.home).filter(
    (name) => statSync(`${project.home}/${name}`).mode & 0o077,
  );
  expect(open).toEqual([]);
});

test("a flood of output is capped, says so, and keeps its end", async () => {
  const project = scratch();
  const worker = `head -c 5000000 /dev/zero | tr '\\0' x; echo; yes ${"y".repeat(999)} | head -n 40000; echo the-end`;
  const { run } = await project.start(project.plan({ a: ["a"] }), worker);
  const { stdout } = await project.cli("logs", run, "a");
  expect(stdout.length).toBeLessThan(20e6);
  expect(/truncated/i.test(stdout) && stdout.endsWith("the-end")).toBe(true);
});
