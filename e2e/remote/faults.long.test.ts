import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { until } from "../support/project";
import { nodeOf } from "../support/scratch";
import { HELD, launch, release, scratchPool, untilHeld, useTemporal } from "./fixtures";
import { watch } from "./pool";

const server = useTemporal();
const IMPATIENT = ["--heartbeat-seconds", "6"];

/** The text of `file` under each ref that a machine kept because it could not deliver it. */
function undelivered(project, { dir }, file) {
  const refs = project.git("-C", dir, "for-each-ref", "--format=%(refname)", "refs/wavegate");
  return refs.split("\n").map((ref) => project.git("-C", dir, "show", `${ref}:${file}`));
}

test("a killed worker's attempt moves to the other, and both count", async () => {
  const { pool, project } = scratchPool(server);
  const north = await pool.add("north");
  const { run, resting } = await launch(pool, { a: ["a"] }, HELD, ...IMPATIENT);
  await Promise.all([
    untilHeld(project, run, "a"),
    north.printed("started").then(() => pool.add("south")),
  ]);

  release(project, "a", 2);
  north.process.kill("SIGKILL");
  const status = await resting;
  expect(status).toMatchObject({
    state: "done",
    usd: 0.5,
    tokens: 20,
    nodes: [{ attempts: 2, machine: "south" }],
  });
  expect(project.git("show", `${status.branch}:a`)).toBe("2 south\nreleased");
  expect(pool.strayRefs()).toEqual([]);

  await (await pool.add("north")).printed("Saved undelivered work");
  expect(undelivered(project, north, "a")).toEqual(["1 north"]);
});

test("a worker that is told to end hands its work on", async () => {
  const { pool, project } = scratchPool(server);
  const north = await pool.add("north");
  const { resting } = await launch(pool, { a: ["a"] }, HELD);
  await until(() => existsSync(`${project.shared}/a.pid`));

  north.process.kill("SIGINT");
  expect(await north.process).toMatchObject({ exitCode: 0 });
  release(project, "a", 2);
  await pool.add("south");
  const { branch } = await resting;
  expect(project.git("show", `${branch}:a`)).toBe("1 north\n2 south\nreleased");
});

test("a late result is refused, and a lost attempt is not repeated beyond the budget", async () => {
  const { pool, project } = scratchPool(server);
  const north = await pool.add("north");
  const flags = [...IMPATIENT, "--max-dispatches", "1"];
  const { run, resting } = await launch(pool, { a: ["a"] }, HELD, ...flags);
  await untilHeld(project, run, "a");

  // As a laptop that is shut: it says nothing, and later goes on as if nothing had happened.
  north.process.kill("SIGSTOP");
  release(project, "a", 1);
  const south = await pool.add("south");
  expect(await resting).toMatchObject({ state: "over-budget", nodes: [{ attempts: 1 }] });

  await project.json("amend", run, "--max-dispatches", "2");
  const again = project.json("approve", run);
  await south.printed("attempt 2: started");
  north.process.kill("SIGCONT");
  await north.printed("The run no longer waits for this result");
  expect(undelivered(project, north, "a")).toEqual(["1 north\nreleased"]);

  release(project, "a", 2);
  const { state, branch } = await again;
  expect([state, project.git("show", `${branch}:a`)]).toEqual(["done", "2 south\nreleased"]);
  expect(pool.strayRefs()).toEqual([]);
});

test("a killed runner loses neither finished nor unfinished work", async () => {
  const { pool, project } = scratchPool(server);
  const north = await pool.add("north", { slots: 2 });
  const { run, resting } = await launch(pool, { a: ["a"], b: ["b"] }, HELD);
  await Promise.all(["a", "b"].map((node) => untilHeld(project, run, node)));

  process.kill((await project.json("status", run)).runnerPid, "SIGKILL");
  expect(await resting).toMatchObject({ state: "interrupted" });
  release(project, "a", 1);
  await north.printed("a, attempt 1: finished");

  release(project, "b", 2);
  const status = await project.json("resume", run);
  expect(status).toMatchObject({ state: "done", usd: 0.75 });
  expect(["a", "b"].map((id) => nodeOf(status, id).attempts)).toEqual([1, 2]);
  expect(project.git("show", `${status.branch}:a`)).toBe("1 north\nreleased");
  expect(project.git("show", `${status.branch}:b`)).toBe("1 north\n2 north\nreleased");
  expect(pool.strayRefs()).toEqual([]);
});

test("a killed server loses nothing, and nothing is paid for twice", async () => {
  const { pool, project } = scratchPool(server);
  const north = await pool.add("north", { slots: 2 });
  const run = await project.propose(project.plan({ a: ["a"], b: ["b"] }), HELD, ...pool.flags);
  const approving = project.spawn(["approve", run]);
  const printed = watch(approving);
  await Promise.all(["a", "b"].map((node) => untilHeld(project, run, node)));

  await server.kill();
  await printed("cannot be reached");
  release(project, "a", 1);
  await north.printed("a, attempt 1: finished");
  await server.start();
  release(project, "b", 1);

  await approving;
  const status = await project.json("status", run);
  expect(status).toMatchObject({
    state: "done",
    usd: 0.5,
    nodes: [{ attempts: 1 }, { attempts: 1 }],
  });
  for (const file of ["a", "b"]) {
    expect(project.git("show", `${status.branch}:${file}`)).toBe("1 north\nreleased");
  }
  expect(pool.strayRefs()).toEqual([]);
});

test("a stop during an outage says what it could not do, and a long outage loses no work", async () => {
  const { pool, project } = scratchPool(server);
  await pool.add("north");
  const { run, resting } = await launch(pool, { a: ["a"] }, HELD, ...IMPATIENT);
  await untilHeld(project, run, "a");

  await server.kill();
  const overdue = Date.now() + 7_000;
  await project.json("stop", run);
  expect((await resting).reason).toContain("Remote workers may still be at work");
  // Past the heartbeat's time-out, the server gives up on the worker as soon as it is back.
  await until(() => Date.now() > overdue);
  release(project, "a", 2);
  await server.start();
  const { state, branch } = await project.json("resume", run);
  expect([state, project.git("show", `${branch}:a`)]).toEqual([
    "done",
    "1 north\n2 north\nreleased",
  ]);
});
