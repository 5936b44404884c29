import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { until, WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const TWO_WAVES = { a: ["a"], b: { files: ["b"], deps: ["a"] } };
const inWorktree = (project, run, file) => `${project.home}/work/${run}/1/open/repo/${file}`;

test.each(["continue", "end", "clean"])("%s keeps an edit made at a green gate", async (way) => {
  const project = scratch();
  const { run } = await project.start(project.plan(TWO_WAVES));
  project.write({ [inWorktree(project, run, "a")]: "mine\n" });
  const { stdout } = await project.cli(way, ...(way === "clean" ? [] : [run]));
  const { saved } = await project.json("status", run);
  expect(saved).toMatchObject([{ kind: "edits", node: "a", paths: ["a"] }]);
  expect(stdout).toContain(saved[0].ref);
  expect(project.git("show", `${saved[0].ref}:a`)).toBe("mine");
});

test("a runner waits for a clean that had found its run idle", async () => {
  const project = scratch({ ".gitattributes": "slow filter=slow\n" });
  const { run } = await project.start(project.plan(TWO_WAVES));
  const wait = 'touch "$SHARED/saving"; until [ -e "$SHARED/go" ]; do sleep 0.05; done; cat';
  project.git("config", "filter.slow.clean", wait);
  project.write({ [inWorktree(project, run, "slow")]: "mine\n" });
  const cleaning = project.json("clean");
  await until(() => existsSync(`${project.shared}/saving`));
  expect(await project.json("continue", run, "--detach")).toMatchObject({ state: "running" });
  project.write({ "../shared/go": "" });
  expect((await cleaning).saved).toHaveLength(1);
  await until(async () => (await project.json("status", run)).state !== "running");
  const status = await project.json("status", run);
  expect(status).toMatchObject({ state: "done", saved: [{ paths: ["slow"] }] });
  expect(nodeOf(status, "b").attempts).toBe(1);
});

test("a person's commit on the result branch stops the landing until it is set apart", async () => {
  const project = scratch();
  const { run, branch } = await project.start(project.plan({ a: ["a"] }));
  project.git("switch", "--quiet", branch);
  project.commit({ a: "mine\n" }, "Fix a typo");
  project.git("switch", "--quiet", "main");
  expect((await project.json("land", run)).error).toContain("Fix a typo");
  project.git("branch", "--move", branch, "mine");
  expect(await project.json("land", run)).toMatchObject({ state: "landed" });
  expect(project.git("show", "mine:a")).toBe("mine");
});

test("a move is shown as one and dropped as one, and grant and drop take folders", async () => {
  const project = scratch({ own: "some text\n" });
  const worker = "mv own moved; mkdir -p d/e k; touch d/1 d/e/2 d/mine k/1 k/2";
  const run = await project.propose(project.plan({ a: ["own", "d/mine"] }), worker);
  expect((await project.cli("approve", run)).stdout).toContain("own → moved");
  expect((await project.json("grant", run, "a", "none/")).error).toContain("nothing in none/");
  await project.json("drop", run, "a", "moved", "d");
  const { state, branch } = await project.json("grant", run, "a", "k/");
  expect(state).toBe("done");
  expect(project.git("ls-tree", "-r", "--name-only", branch)).toBe("d/mine\nk/1\nk/2\nown");
});

test("a worktree that git cannot read fails its node alone, also after a person's edit", async () => {
  const project = scratch({ ".gitattributes": "*.wide working-tree-encoding=UTF-16\n" });
  const worker = `${WRITE_OWNED}; [ $WAVEGATE_NODE != b ] || echo hello > b.wide`;
  const plan = project.plan({ a: ["a"], b: ["b.wide"], c: ["c"] });
  const { run, nodes } = await project.start(plan, worker);
  expect(nodes.map(({ state }) => state)).toEqual(["done", "failed", "done"]);
  project.write({ [inWorktree(project, run, "mine.wide")]: "hello\n" });
  expect(nodeOf(await project.json("drop", run, "b"), "a").state).toBe("failed");
  const { state, saved } = await project.json("drop", run, "a");
  expect(state).toBe("done");
  expect(saved.map(({ kind, node }) => `${kind} ${node}`).sort()).toEqual([
    "worktree a",
    "worktree b",
  ]);
});

test("stop ends a git command that hangs, and the worker is not paid again", async () => {
  const project = scratch({ ".gitattributes": "a filter=hang\n" });
  project.git("config", "filter.hang.clean", 'touch "$SHARED/hung"; sleep 600');
  const run = await project.propose(project.plan({ a: ["a"] }));
  await project.json("approve", run, "--detach");
  await until(() => existsSync(`${project.shared}/hung`));
  expect(await project.json("stop", run)).toMatchObject({ state: "stopped" });
  project.git("config", "--remove-section", "filter.hang");
  expect(await project.json("resume", run)).toMatchObject({
    state: "done",
    nodes: [{ attempts: 1, state: "done" }],
  });
});

test("git may collect its garbage under a worker that builds on two others", async () => {
  const project = scratch();
  const agents = ["A", "B", "C"].map((id) => ({ id, task: id, files: [id] }));
  agents[2].dependencies = ["A", "B"];
  const plan = {
    ...{ title: "G", feature_slug: "g", verdict: "SUITABLE", test_command: "true" },
    file_ownership: agents.map(({ id }) => ({ file: id, agent: id, wave: 1 })),
    waves: [{ number: 1, agents }],
  };
  project.write({ "../impl.yaml": JSON.stringify(plan) });
  const worker = `${WRITE_OWNED}; [ $WAVEGATE_NODE != C ] || git -C "${project.dir}" gc -q --prune=now`;
  const status = await project.start(`${project.root}/impl.yaml`, worker);
  expect(status.state, status.reason).toBe("done");
});
