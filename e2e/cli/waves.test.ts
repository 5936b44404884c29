import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const TWO_WAVES = {
  api: ["api.txt"],
  model: ["model.txt"],
  ui: { files: ["ui.txt"], deps: ["api"] },
};
const COUNTED = `echo $WAVEGATE_NODE >> "$SHARED/starts"; ${WRITE_OWNED}`;
const starts = (project) => project.read("../shared/starts").trim().split("\n").sort();

test("two workers that wait for each other both finish", async () => {
  const project = scratch();
  const barrier = `touch "$SHARED/$WAVEGATE_NODE"
    until [ -e "$SHARED/a" ] && [ -e "$SHARED/b" ]; do sleep 0.05; done; ${WRITE_OWNED}`;
  const status = await project.start(project.plan({ a: ["a"], b: ["b"] }), barrier);
  expect(status).toMatchObject({ state: "done", exit: 0, runnerPid: null });
  expect(project.git("ls-tree", "--name-only", status.branch)).toBe("README.md\na\nb");
  expect(project.git("rev-list", "--count", `main..${status.branch}`)).toBe("2");
});

test("each gate holds until a person passes it, and a rerun repeats nothing", async () => {
  const project = scratch();
  const plan = project.plan(TWO_WAVES);
  const flags = [
    "--command",
    COUNTED,
    "--setup",
    'touch "$SHARED/set-up"',
    "--check",
    'touch "$SHARED/check"',
  ];

  const created = await project.json("run", plan, ...flags);
  expect(created).toMatchObject({ state: "awaiting-approval", exit: 0 });
  expect(await project.json("run", plan, ...flags)).toMatchObject({
    run: created.run,
    state: "awaiting-approval",
  });
  expect(await project.json("continue", created.run)).toMatchObject({
    exit: 1,
    state: "awaiting-approval",
  });
  expect(readdirSync(project.shared)).toEqual([]);

  expect(await project.json("approve", created.run)).toMatchObject({
    state: "awaiting-continue",
    wave: 1,
  });
  expect(await project.json("run", plan)).toMatchObject({
    run: created.run,
    state: "awaiting-continue",
  });
  expect(await project.json("resume", created.run)).toMatchObject({ exit: 1 });
  expect(starts(project)).toEqual(["api", "model"]);

  expect(await project.json("continue", created.run)).toMatchObject({ state: "done", wave: 2 });
  expect(starts(project)).toEqual(["api", "model", "ui"]);
});

test("a dry run prints the waves and leaves nothing", async () => {
  const project = scratch();
  const { stdout, exitCode } = await project.cli(
    "run",
    project.plan(TWO_WAVES),
    "--dry-run",
    "--command",
    COUNTED,
  );
  expect(exitCode).toBe(0);
  expect(stdout).toContain("Wave 1: 2 workers (api, model)");
  expect(stdout).toContain("Wave 2: 1 worker (ui)");
  expect(existsSync(project.home)).toBe(false);
  expect(project.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("an approval covers the plan as it was proposed", async () => {
  const project = scratch();
  const run = await project.propose(project.plan({ a: ["a"] }));
  project.plan({ other: ["other"] });
  project.commit({ later: "x" });
  expect(await project.json("approve", run, "--hash", "stale")).toMatchObject({
    exit: 1,
    state: "awaiting-approval",
  });
  const { branch } = await project.json("approve", run);
  expect(project.git("ls-tree", "--name-only", branch)).toBe("README.md\na");
});

test("a brief holds the task, the files and what earlier waves did", async () => {
  const project = scratch();
  const worker = `cat > "$SHARED/$WAVEGATE_NODE"; ${WRITE_OWNED}; echo '{"notes":"Added /login."}' > "$WAVEGATE_RESULT"`;
  const tasks = { ...TWO_WAVES, ui: { ...TWO_WAVES.ui, task: "Draw the form." } };
  await project.finish(
    await project.start(project.plan(tasks, { acceptance: ["Gets a 401"] }), worker),
  );
  const brief = project.read("../shared/ui");
  for (const part of [
    "Draw the form.",
    "- ui.txt",
    "api changed api.txt. Added /login.",
    "Gets a 401",
  ]) {
    expect(brief).toContain(part);
  }
});

test("a stray change blocks the whole wave, and is kept", async () => {
  const project = scratch();
  const worker = `${WRITE_OWNED}; [ $WAVEGATE_NODE != api ] || echo stray >> README.md`;
  const status = await project.start(project.plan(TWO_WAVES), worker);
  expect(status).toMatchObject({ state: "blocked", exit: 1, head: status.base });
  expect(nodeOf(status, "api")).toMatchObject({ state: "out-of-scope", outside: ["README.md"] });
  expect(nodeOf(status, "model").state).toBe("done");
  expect(project.git("show", `${nodeOf(status, "api").ref}:README.md`)).toContain("stray");
});

test("no more workers are alive than the ceiling allows", async () => {
  const project = scratch();
  const plan = `title: T\nfeature_slug: t\nverdict: SUITABLE\nwaves:\n  - number: 1\n    agents:\n${[
    ..."ABCDE",
  ]
    .map((id) => `      - { id: ${id}, task: t, files: [${id}.txt] }\n`)
    .join("")}`;
  project.write({ "../plan.yaml": plan });
  const worker = `mkdir -p "$SHARED/live/$WAVEGATE_NODE"; sleep 0.3; ls "$SHARED/live" | wc -l >> "$SHARED/counts"; rmdir "$SHARED/live/$WAVEGATE_NODE"`;
  const status = await project.start("../plan.yaml", worker, "--max-workers", "2");
  expect(status.nodes.map(({ state }) => state)).toEqual(Array(5).fill("unchanged"));
  expect(
    Math.max(...project.read("../shared/counts").trim().split("\n").map(Number)),
  ).toBeLessThanOrEqual(2);
});

test("the user's checkout stays as it was until landing", async () => {
  const project = scratch({ "README.md": "one\n", staged: "one\n" });
  project.write({ "README.md": "stashed\n" });
  project.git("stash");
  project.write({ "README.md": "dirty\n", staged: "two\n", untracked: "x" });
  project.git("add", "staged");
  const snapshot = () =>
    [".git/index", ".git/config", ".git/HEAD", ".git/refs/stash", "README.md"].map((file) =>
      project.read(file),
    );
  const before = snapshot();

  const status = await project.finish(
    await project.start(
      project.plan(TWO_WAVES),
      `${WRITE_OWNED}; git stash -uq; git stash pop -q; git config a.b c; git switch -qc mine`,
    ),
  );
  expect(status.state).toBe("done");
  expect(snapshot()).toEqual(before);
  expect(project.git("branch", "--format=%(refname:short)")).toBe(`main\n${status.branch}`);
  expect(project.git("worktree", "list").split("\n")).toHaveLength(1);

  expect(await project.json("land", status.run)).toMatchObject({ state: "landed", exit: 0 });
  expect(project.read("ui.txt")).toBe("ui\n");
  expect(project.git("status", "--short")).toBe(" M README.md\nM  staged\n?? untracked");
});

test("logs and diff read a node's work", async () => {
  const project = scratch();
  const { run } = await project.start(
    project.plan({ a: ["a"], b: ["b"] }),
    `printf 'hello \\033[31mred\\n'; ${WRITE_OWNED}`,
  );
  expect((await project.cli("logs", run, "a", "-f")).stdout).toBe("hello red");
  expect((await project.cli("diff", run)).stdout).toMatch(/\+a\n[^]*\+b$/);
  expect((await project.cli("diff", run, "a")).stdout).not.toContain("+b");
  expect((await project.json("status")).map((status) => status.run)).toEqual([run]);
});
