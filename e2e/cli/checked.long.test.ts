// What lands has passed every check in force, however a person left the expected path.
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { agent, design, humanGate, lines, row, sh, wave, worker } from "../designs/design";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const onMain = (project) => project.git("ls-tree", "-r", "--name-only", "main").split("\n");

async function amended(project, run, ...args) {
  expect(await project.json("amend", run, ...args)).toMatchObject({ state: "awaiting-approval" });
  return project.json("approve", run);
}

async function expectRefused(project, run, command) {
  const { exitCode, stderr } = await project.cli("land", run);
  expect([exitCode === 0, stderr]).toEqual([false, expect.stringContaining(command)]);
  expect(onMain(project)).toEqual(["README.md"]);
}

test("an amended check runs on the last wave, behind a reviewer that is not paid again", async () => {
  const project = scratch();
  const plan = (goal) =>
    design(project, [...wave(row("a", { goal })), agent("review", ["merge"], "reviewer")]);
  const command = worker({ "reviewer:*": "answer {}" });
  const { run } = await project.finish(await project.start(plan("Write."), command));

  const red = await amended(project, run, "--check", "test ! -e out/a");
  expect(red).toMatchObject({ state: "blocked", checked: false });
  const green = await amended(project, run, "--check", "test -e out/a");
  expect(green).toMatchObject({ state: "done", checked: true });
  expect(lines(project, "starts")).toEqual(["builder:a", "reviewer:review"]);

  const { stdout } = await project.cli("amend", run, plan("Write more."));
  expect(stdout).toContain("Runs again: a, review");
});

test("ending keeps neither a tree that fails nor work that was dropped", async () => {
  const project = scratch();
  const { run } = await project.start(project.plan({ a: ["a"], b: ["b"] }));
  await amended(project, run, "--check", "test ! -e b");
  await project.json("end", run);
  await expectRefused(project, run, "test ! -e b");

  await amended(project, run, "--check", "test -e a -a ! -e b");
  await project.json("drop", run, "a");
  const ended = await project.json("end", run);
  expect(ended).toMatchObject({ state: "ended", head: ended.base });
});

test("ending does not keep the work of a node that an amendment removed", async () => {
  const project = scratch();
  const checks = ["test -e a -o ! -e b"];
  const { run } = await project.start(project.plan({ a: ["a"], b: ["b"] }, { checks }));
  const plan = project.plan({ b: ["b"] }, { checks });
  expect(await amended(project, run, plan)).toMatchObject({ state: "blocked" });
  const ended = await project.json("end", run);
  expect(ended).toMatchObject({ state: "ended", head: ended.base });
});

test("a hand edit is accepted like the worker's own work", async () => {
  const project = scratch();
  const plan = design(project, wave(row("a", { acceptance: [sh("grep -q mended out/a")] })));
  const { run } = await project.start(plan, worker());
  const edit = (text) => {
    const file = path.join(project.home, "work", run, "1/open/repo/out/a");
    appendFileSync(file, text);
    return project.json("resume", run);
  };
  expect(await edit("tried\n")).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("acceptance of a"),
  });
  expect(await edit("mended\n")).toMatchObject({ state: "done", checked: true });
  expect(lines(project, "starts")).toEqual(["builder:a"]);
});

test("landing from a gate inside a wave runs the wave's checks", async () => {
  const project = scratch();
  const [preflight, a, b, merge] = wave(row("a"), row("b", { depends_on: ["look"] }));
  const plan = design(project, [preflight, a, humanGate("look", ["a"]), b, merge]);
  const both = "test ! -e out/a -o -e out/b";
  const gate = await project.start(plan, worker(), "--check", both);
  expect(gate).toMatchObject({ state: "awaiting-continue", checked: false });
  expect((await project.cli("end", gate.run)).stdout).toContain("not checked test ! -e");
  await expectRefused(project, gate.run, both);
});

test("scaffolds that only had to build must pass the tests to land", async () => {
  const project = scratch();
  const gates = [
    { type: "build", command: "true" },
    { type: "test", command: "test ! -e types" },
  ];
  const plan = {
    ...{ title: "T", feature_slug: "t", verdict: "SUITABLE", quality_gates: { gates } },
    scaffolds: [{ file_path: "types", contents: "T" }],
    file_ownership: [{ file: "a", agent: "A", wave: 1 }],
    waves: [{ number: 1, agents: [{ id: "A", task: "Write." }] }],
  };
  project.write({ "../impl.yaml": JSON.stringify(plan) });
  const { run } = await project.start("../impl.yaml");
  await project.json("end", run);
  await expectRefused(project, run, "test ! -e types");
});

test("a merge by hand is checked before the run counts as landed", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["a"] }, { checks: ["! grep -qs broken a"] });
  const { run, branch } = await project.start(plan);
  project.git("merge", "--quiet", branch);
  project.commit({ a: "broken\n" });
  expect((await project.cli("land", run)).exitCode).not.toBe(0);
  expect((await project.cli("status", run)).stdout).not.toMatch(/^ *passed/m);
  project.commit({ a: "mended\n" });
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
});

test("a landing is checked beside a repository that moved, and names a hook that broke it", async () => {
  const [project, other] = [scratch(), scratch({ price: "" })];
  const plan = {
    ...{ title: "T", feature_slug: "t", verdict: "SUITABLE" },
    test_command: "test -e ../lib/price -a ! -e hooked",
    file_ownership: [
      { file: "a", agent: "A", wave: 1 },
      { file: "b", agent: "B", wave: 1, repo: "lib" },
    ],
    waves: [{ number: 1, agents: ["A", "B"].map((id) => ({ id, task: "Write." })) }],
  };
  project.write({ "../impl.yaml": JSON.stringify(plan) });
  const onlyA = "[ $WAVEGATE_NODE = B ] || touch a";
  const { run } = await project.start("../impl.yaml", onlyA, "--repo", `lib=${other.dir}`);
  other.git("mv", "price", "cost");
  other.git("commit", "--quiet", "--message", "Rename");
  await expectRefused(project, run, "The base has moved");

  other.git("reset", "--quiet", "--hard", "HEAD~");
  const hook = "#!/bin/sh\ntouch hooked; git add hooked\n";
  writeFileSync(path.join(project.dir, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  expect((await project.cli("land", run, "--squash")).stderr).toContain("One of your hooks");
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
});

test("the ways on do what they say", async () => {
  const project = scratch();
  project.git("tag", "v1");
  const plan = project.plan({ a: ["a"], b: { files: ["b"], deps: ["a"] } });
  const { run } = await project.start(plan, WRITE_OWNED, "--base", "v1");
  const ended = (await project.cli("end", run)).stdout;
  expect(ended).toContain("did not start from a local branch");
  expect(ended).not.toMatch(/Land on|Landing moves/);

  expect(ended).toMatch(/wavegate amend \S+ \S+plan.json +# After you edit the plan/);
  project.plan({ a: { files: ["a"], task: "Start over." } });
  const { stdout } = await project.cli("amend", run);
  expect(stdout).toContain("This run was ended. Approving opens it again, and runs a.");
});

test("a plan without checks is called not checked, up to its landing", async () => {
  const project = scratch();
  const run = await project.propose(project.plan({ a: ["a"] }));
  for (const command of ["approve", "status", "land"])
    expect((await project.cli(command, run)).stdout).toMatch(/not checked/i);
  expect(await project.json("status", run)).toMatchObject({ state: "landed", checked: false });
});

test("a waiver warns of the wave's failure, and the check can stop being required", async () => {
  const project = scratch();
  const run = await project.propose(project.plan({ a: ["a"] }, { checks: ["false"] }), WRITE_OWNED);
  const offer = `wavegate amend ${run} --optional-check false`;
  const before = (await project.cli("approve", run)).stdout;
  const after = (await project.cli("resume", run, "--waive-baseline")).stdout;
  expect(before).toContain("blocked by the same failure");
  expect(after).toContain("also failed on the base");
  for (const text of [before, after]) expect(text).toContain(offer);

  const done = await amended(project, run, "--optional-check", "false");
  expect(done).toMatchObject({ state: "done", nodes: [{ attempts: 1 }] });
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
});
