import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const TWO_WAVES = { a: ["a"], b: ["b"], c: { files: ["c"], deps: ["a"] } };
const files = (project, { branch }) => project.git("ls-tree", "--name-only", branch).split("\n");
const waves = ({ nodes }) => Object.fromEntries(nodes.map(({ id, wave }) => [id, wave]));

async function amended(project, run, ...args) {
  expect((await project.json("amend", run, ...args)).error).toBeUndefined();
  return project.json("approve", run);
}

/** Wave 1 is redone after wave 2 has finished, and both change `f` in the ways given. */
async function conflictingRun(project, { a, c, retry }) {
  const worker = `cat > "$SHARED/brief"; echo >> $WAVEGATE_NODE
    case $WAVEGATE_NODE$WAVEGATE_ATTEMPT in a2) ${a};; c1) ${c};; c3) ${retry};; esac`;
  const plan = project.plan({ a: ["a", "f", "f/", "g"], c: ["c", "f", "f/", "g"] });
  const { run } = await project.finish(await project.start(plan, worker));
  const status = await project.finish(await amended(project, run, "--rerun", "a"));
  expect(status.reason).toContain("c conflicts with other work in f");
  return run;
}

test("a retry is handed the conflict, keeps both sides, and cannot leave markers", async () => {
  const project = scratch({ f: "1\n2\n3\n4\n5\n6\n", g: "1\n2\n3\n4\n5\n6\n" });
  const run = await conflictingRun(project, {
    a: "sed -i 's/1/top/; s/6/a/' f; sed -i s/1/top/ g",
    c: "sed -i s/6/c/ f g",
    retry: "sed -i '/^[<=>]/d' f",
  });
  const careless = await project.json("retry", run, "c");
  expect(careless.reason).toBe("c failed: It left conflict markers in f.");
  const status = await project.json("retry", run, "c");
  expect(project.read("../shared/brief")).toMatch(/Conflicts to resolve\n\n.*\n\n- f\n\n/);
  expect(project.git("show", `${status.branch}:f`)).toBe("top\n2\n3\n4\n5\na\nc");
  expect(project.git("show", `${status.branch}:g`)).toBe("top\n2\n3\n4\n5\nc");
});

test.each([
  ["is binary", "printf 'a\\0' > f", "printf 'c\\0' > f", ["f"]],
  ["was deleted", "rm f", "echo c > f", ["f"]],
  ["it deleted", "echo a > f", "rm f", []],
  ["became a folder", "rm f; mkdir f; echo a > f/in", "echo c > f", ["f"]],
])("a retry is told of a conflict in a file that %s", async (_, a, c, kept) => {
  const project = scratch({ f: "old\n" });
  const run = await conflictingRun(project, { a, c, retry: "true" });
  const status = await project.json("retry", run, "c");
  expect(status.state).toBe("done");
  expect(project.read("../shared/brief")).toMatch(/Conflicts to resolve\n\n.*\n\n- f\n\n/);
  expect(files(project, status)).toEqual(["a", "c", ...kept]);
  for (const file of kept) expect(project.git("show", `${status.branch}:${file}`)).toMatch(/^c/);
});

test.each([[["end"]], [["rewind 0", "reject"]], [["rewind 0", "approve"]]])(
  "an edit by hand is under a ref after %j",
  async (decisions) => {
    const project = scratch();
    const run = await project.propose(project.plan({ a: ["a"] }), "exit 1");
    const { stdout } = await project.cli("approve", run);
    project.write({ [`${/edit (.*), then resume/.exec(stdout)[1]}/a`]: "by hand\n" });
    for (const [kind, ...rest] of decisions.map((words) => words.split(" ")))
      expect((await project.json(kind, run, ...rest)).error).toBeUndefined();
    await project.cli("clean");
    expect(project.git("log", "--patch", "--glob=refs/wavegate")).toContain("+by hand");
  },
);

test("amendments leave merged waves as they are, and a new task follows them", async () => {
  const project = scratch();
  const { run } = await project.start(project.plan(TWO_WAVES));
  await amended(project, run, "--max-workers", "1");
  const checked = await amended(project, run, "--check", "true");
  expect(files(project, checked)).toEqual(["README.md", "a", "b"]);

  await project.finish(checked);
  const longer = await amended(project, run, project.plan({ e: ["e"], ...TWO_WAVES }));
  expect(longer.state).toBe("awaiting-continue");
  expect(waves(longer)).toEqual({ a: 1, b: 1, c: 2, e: 3 });
  expect(files(project, longer)).toEqual(["README.md", "a", "b", "c"]);
});

test("a rerun outlasts a second amendment, and what it withdraws is said", async () => {
  const project = scratch();
  const { run } = await project.finish(await project.start(project.plan(TWO_WAVES)));
  await project.json("amend", run, "--rerun", "a");
  const { stdout } = await project.cli("amend", run, "--max-usd", "9");
  expect(stdout).toContain("Runs again: a");
  expect(stdout).toContain("Later waves then leave the result branch");
  expect((await project.cli("approve", run)).stdout).toContain("Next: c (carried over)");
  expect((await project.cli("end", run)).stdout).toContain("left out: c.");
  expect((await project.cli("land", run)).stdout).toContain(
    `The work is in main of repo, at ${project.git("rev-parse", "--short=10", "main")}.`,
  );
  expect(readdirSync(project.dir).sort()).toEqual([".git", "README.md", "a", "b"]);
});

test("the command line and the gate page agree on which coming nodes will not run", async () => {
  const project = scratch();
  const later = ["changed", "idle", "dropped"].map((id) => [id, { files: [id], deps: ["a"] }]);
  const plan = project.plan({ a: ["a"], ...Object.fromEntries(later) });
  const worker = `case $WAVEGATE_NODE in idle) ;; dropped) exit 1;; *) ${WRITE_OWNED};; esac`;
  const { run } = await project.finish(await project.start(plan, worker));
  await project.json("drop", run, "dropped");
  await project.json("amend", run, "--rerun", "a");

  expect((await project.cli("approve", run)).stdout).toContain(
    "Next: changed (carried over), idle (carried over), dropped (skipped).",
  );
  const { html } = await (await project.pages())(`/runs/${run}/gate`);
  expect(html.match(/(?<=>)(Finished earlier|Skipped)(?=\. )/g)).toEqual([
    "Finished earlier",
    "Finished earlier",
    "Skipped",
  ]);
});

test("a grant lapses when an amendment gives the file to another node", async () => {
  const project = scratch();
  const worker = `${WRITE_OWNED}; [ $WAVEGATE_NODE = b ] || echo a > x`;
  const { run } = await project.start(project.plan({ a: ["a"], b: ["b"] }), worker);
  await project.json("grant", run, "a", "x");
  const status = await amended(project, run, project.plan({ a: ["a"], b: ["b", "x"] }));
  expect(status.reason).toBe("a changed files that it does not own: x.");
});

test("a red baseline is fixed by a commit, until a worker has started", async () => {
  const project = scratch();
  const { run } = await project.start(
    project.plan(TWO_WAVES),
    WRITE_OWNED,
    "--check",
    "test -e ok",
  );
  expect((await project.cli("status", run)).stdout).toContain(`amend ${run} --base main`);
  project.commit({ ok: "" });
  const status = await amended(project, run, "--base", "main");
  expect(status).toMatchObject({
    state: "awaiting-continue",
    base: project.git("rev-parse", "main"),
  });
  expect(files(project, status)).toEqual(["README.md", "a", "b", "ok"]);
  expect((await project.json("amend", run, "--base", "main~")).error).toContain("keeps its bases");
});

test.each([
  ["reset", [], (project) => project.git("reset", "--hard", "HEAD~")],
  ["reset", ["--squash"], (project) => project.git("reset", "--hard", "HEAD~")],
  [
    "rewritten",
    [],
    (project) => {
      project.git("mv", "removed", "renamed");
      project.git("commit", "--amend", "--no-edit");
    },
  ],
])("a branch that was %s takes only the run's own commits %j", async (_, flags, rewrite) => {
  const project = scratch();
  project.commit({ removed: "secret\n" });
  const { run, base } = await project.finish(await project.start(project.plan(TWO_WAVES)));
  rewrite(project);
  const before = project.git("rev-parse", "main");
  expect(await project.json("land", run, ...flags)).toMatchObject({ state: "landed" });
  expect(project.git("diff", "--name-only", before, "main")).toBe("a\nb\nc");
  expect(project.git("rev-list", "--count", `${before}..main`)).toBe(flags.length ? "1" : "3");
  expect(project.git("rev-list", "main")).not.toContain(base);
  expect(existsSync(`${project.dir}/removed`)).toBe(false);
});
