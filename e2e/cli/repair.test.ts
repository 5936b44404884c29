import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { design, row, sh, shared, wave, worker } from "../designs/design";
import { until, WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const PAIR = { a: ["a"], b: ["b"] };
const when = (node, command) =>
  `${WRITE_OWNED}; if [ $WAVEGATE_NODE = ${node} ]; then ${command}; fi`;
const files = (project, { branch }) => project.git("ls-tree", "--name-only", branch).split("\n");
const attempts = ({ nodes }) => nodes.map((node) => node.attempts);

test.each([
  ["grant", ["a", "./stray"], ["README.md", "a", "b", "stray"]],
  ["drop", ["a", "stray"], ["README.md", "a", "b"]],
  ["drop", ["a"], ["README.md", "b"]],
])("%s %j merges the wave without running anyone again", async (decision, args, expected) => {
  const project = scratch();
  const { run } = await project.start(project.plan(PAIR), when("a", "echo x > stray"));
  const status = await project.json(decision, run, ...args);
  expect(status).toMatchObject({ state: "done", exit: 0 });
  expect(files(project, status)).toEqual(expected);
  expect(attempts(status)).toEqual([1, 1]);
});

test("a file that another node owns or changed cannot be granted", async () => {
  const project = scratch();
  const { run } = await project.start(project.plan(PAIR), `echo $WAVEGATE_NODE | tee b > both`);
  expect(await project.json("grant", run, "a", "b")).toMatchObject({
    exit: 1,
    error: "b owns b in this wave.",
  });
  expect((await project.json("grant", run, "a", "both")).error).toContain("b also changed both");
  await project.json("drop", run, "b", "both");
  await project.json("drop", run, "a", "b");
  const status = await project.json("grant", run, "a", "both");
  expect(project.git("show", `${status.branch}:both`)).toBe("a");
});

test("a retry carries on from the node's own work, with the note", async () => {
  const project = scratch();
  const { run } = await project.start(
    project.plan(PAIR),
    `cat > "$SHARED/$WAVEGATE_NODE"; ${WRITE_OWNED}`,
  );
  const status = await project.json("retry", run, "a", "--note", "Use a constant.");
  expect(attempts(status)).toEqual([2, 1]);
  expect(project.git("show", `${status.branch}:a`)).toBe("a\na");
  expect(project.git("rev-list", "--count", `main..${status.branch}`)).toBe("2");
  expect(project.read("../shared/a")).toContain("Use a constant.");
  expect(project.read("../shared/b")).not.toContain("Use a constant.");
});

test("kept work says that it predates an amendment, and the discarded retry leaves no word", async () => {
  const project = scratch();
  const plan = (goal) =>
    design(project, wave(row("a", { goal, acceptance: [sh("grep good out/a")] })));
  const spoils = `echo '{"type":"question","text":"Which database?"}'; echo spoilt > out/a`;
  const command = worker({
    "*:a": `if [ $WAVEGATE_ATTEMPT = 2 ]; then ${spoils}; else echo good >> out/a; fi`,
  });
  const { run } = await project.start(plan("Write it."), command, "--ask-minutes", "5");
  await project.json("amend", run, plan("Write it otherwise."));
  await project.json("approve", run);
  // That command may return as soon as the worker asks.
  const blocked = await until(async () => {
    const status = await project.json("status", run);
    return status.state === "blocked" && status;
  });
  expect(nodeOf(blocked, "a")).toMatchObject({ state: "failed", question: "Which database?" });

  const { stdout } = await project.cli("drop", run, "a", "--keep-earlier");
  expect(stdout).toContain("a's work is from before the amendment");
  expect(stdout).not.toContain("Which database?");

  expect((await project.cli("retry", run, "a")).stdout).not.toContain("before the amendment");
  const brief = shared(project, "brief-builder:a");
  expect(brief).toContain("The plan was amended");
  expect(brief).not.toMatch(/Which database|exited with/);
});

test("a note is owed again once the retry that dealt with it is discarded", async () => {
  const project = scratch();
  const strays = when("a", "if [ $WAVEGATE_ATTEMPT = 2 ]; then echo x > stray; fi");
  const { run } = await project.start(project.plan(PAIR), strays);
  const owed = /a has not dealt with what you said[^]*Polish it/;
  expect((await project.cli("retry", run, "a", "--note", "Polish it.")).stdout).not.toMatch(owed);
  expect((await project.cli("drop", run, "a", "--keep-earlier")).stdout).toMatch(owed);
});

test("editing a failed node's worktree takes it over", async () => {
  const project = scratch();
  const { run } = await project.start(
    project.plan(PAIR),
    when("a", 'pwd > "$SHARED/tree"; exit 3'),
  );
  project.write({ [`${project.read("../shared/tree").trim()}/a`]: "by hand\n" });
  const status = await project.json("resume", run);
  expect(attempts(status)).toEqual([1, 1]);
  expect(project.git("show", `${status.branch}:a`)).toBe("by hand");
});

test("stop keeps partial work, and resume runs only what had not finished", async () => {
  const project = scratch();
  const run = await project.propose(
    project.plan(PAIR),
    when("a", 'mkdir "$SHARED/once" && sleep 600; true'),
  );
  await project.json("approve", run, "--detach");
  await until(
    async () =>
      existsSync(`${project.shared}/once`) &&
      nodeOf(await project.json("status", run), "b").state === "done",
  );
  const stopped = await project.json("stop", run);
  expect(stopped).toMatchObject({ state: "stopped", exit: 0 });
  expect(project.git("show", `${nodeOf(stopped, "a").ref}:a`)).toBe("a");
  const status = await project.json("resume", run);
  expect(status.state).toBe("done");
  expect(attempts(status)).toEqual([2, 1]);
});

test("a rewind returns to a gate and keeps later work under refs", async () => {
  const project = scratch();
  const done = await project.finish(
    await project.start(project.plan({ a: ["a"], b: { files: ["b"], deps: ["a"] } })),
  );
  const rewound = await project.json("rewind", done.run, "1");
  expect(rewound).toMatchObject({ state: "awaiting-continue", wave: 1 });
  expect(files(project, rewound)).toEqual(["README.md", "a"]);
  expect(project.git("show", `${nodeOf(rewound, "b").ref}:b`)).toBe("b");
  const again = await project.json("continue", done.run);
  expect(attempts(again)).toEqual([1, 2]);
  expect(project.git("show", `${again.branch}:b`)).toBe("b");
});

test("an ended run lands what had merged", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["a"], b: { files: ["b"], deps: ["a"] } });
  const { run } = await project.finish(await project.start(plan, when("b", "exit 1")));
  expect(await project.json("end", run)).toMatchObject({ state: "ended", exit: 0 });
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
  expect(readdirSync(project.dir).sort()).toEqual([".git", "README.md", "a"]);
});

const EIGHT = Object.fromEntries([..."abcdefgh"].map((name) => [name, [name]]));

test("blame names one among eight in at most six runs of the check", async () => {
  const project = scratch();
  const status = await project.start(project.plan(EIGHT), WRITE_OWNED, "--check", "! test -e d");
  expect(status).toMatchObject({ state: "blocked", head: status.base });
  expect(status.reason).toContain("The change from d breaks it.");
  expect(status.blame.runs).toBeLessThanOrEqual(6);
});

test("blame names a pair that fail only together", async () => {
  const project = scratch();
  const status = await project.start(
    project.plan(EIGHT),
    WRITE_OWNED,
    "--check",
    "! test -e b -a -e g",
  );
  expect(status.reason).toContain("The changes from b and g break it only together.");
  expect(await project.json("drop", status.run, "g")).toMatchObject({ state: "done" });
});

test("decisions made at the same moment start the wave once", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["f"], b: ["f"], c: ["f"] });
  const { run, revision } = await project.start(plan);
  const results = await Promise.all(
    [1, 2, 3].map(() => project.json("continue", run, "--revision", String(revision))),
  );
  expect(results.map(({ exit }) => exit).sort()).toEqual([0, 1, 1]);
  expect(attempts(await project.json("status", run))).toEqual([1, 1, 0]);
});

test("the notify command hears when the run needs a person", async () => {
  const project = scratch();
  await project.start(
    project.plan({ a: ["f"], b: ["f"] }),
    WRITE_OWNED,
    "--notify",
    'echo $WAVEGATE_STATE > "$SHARED/new"; mv "$SHARED/new" "$SHARED/heard"',
  );
  await until(() => existsSync(`${project.shared}/heard`));
  expect(project.read("../shared/heard")).toBe("awaiting-continue\n");
});
