import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { until, WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const calls = (count) => `for i in $(seq ${count}); do echo '{"type":"call","name":"x"}'; done`;
const spend = (usd, tokens) => `echo '{"type":"usage","usd":${usd},"tokens":${tokens}}'`;

test("a cap of N calls allows N", async () => {
  const project = scratch();
  const status = await project.start(
    project.plan({ a: ["a"] }),
    `${calls(3)}; ${WRITE_OWNED}`,
    "--max-calls",
    "3",
  );
  expect(status).toMatchObject({ state: "done", nodes: [{ calls: 3 }] });
});

test.each([
  ["--max-calls", "3", calls(4), "9"],
  ["--max-minutes", "0.03", ":", "5"],
  ["--max-usd", "0.5", spend(0.6, 1), "2"],
  ["--max-tokens", "100", spend(0, 101), "1000"],
])(
  "passing %s stops the run, and only an approval raises it",
  async (flag, cap, overspend, raised) => {
    const project = scratch();
    const worker = `echo $WAVEGATE_ATTEMPT >> a; [ $WAVEGATE_ATTEMPT = 1 ] || exit 0; ${overspend}; sleep 600`;
    const status = await project.start(project.plan({ a: ["a"] }), worker, flag, cap);
    expect(status).toMatchObject({
      state: "over-budget",
      exit: 1,
      reason: expect.stringContaining(flag),
    });
    expect(project.git("show", `${status.nodes[0].ref}:a`)).toBe("1");
    expect(await project.json("resume", status.run)).toMatchObject({
      state: "over-budget",
      exit: 1,
    });

    expect(await project.json("amend", status.run, flag, raised)).toMatchObject({
      state: "awaiting-approval",
    });
    expect(await project.json("approve", status.run)).toMatchObject({ state: "done" });
    expect(project.git("show", `${status.branch}:a`)).toBe("1\n2");
  },
);

test("calls add up over a node's attempts", async () => {
  const project = scratch();
  const first = await project.start(
    project.plan({ a: ["a"] }),
    `${calls(2)}; ${WRITE_OWNED}`,
    "--max-calls",
    "3",
  );
  expect(await project.json("retry", first.run, "a")).toMatchObject({ state: "over-budget" });
});

test("a plan with more waves than the ceiling is refused", async () => {
  const project = scratch();
  const refusal = await project.json(
    "run",
    project.plan({ a: ["f"], b: ["f"] }),
    "--command",
    "true",
    "--max-waves",
    "1",
  );
  expect(refusal).toMatchObject({ exit: 1, error: expect.stringContaining("BUDGET-WAVES") });
});

test("the run's meter survives a restart, and a silent worker reads unknown", async () => {
  const project = scratch();
  const worker = `${WRITE_OWNED}; [ $WAVEGATE_NODE = silent ] || ${spend(0.25, 100)}; touch "$SHARED/$WAVEGATE_NODE"; sleep 600`;
  const plan = project.plan({ a: ["a"], b: ["b"], c: ["c"], silent: ["silent"] });
  const run = await project.propose(plan, worker, "--max-usd", "1");
  const { runnerPid } = await project.json("approve", run, "--detach");
  await until(
    async () =>
      (await project.json("status", run)).usd === 0.75 && existsSync(`${project.shared}/silent`),
  );
  process.kill(runnerPid, "SIGKILL");
  await until(async () => (await project.json("status", run)).state === "interrupted");

  const status = await project.json("resume", run);
  expect(status.state).toBe("over-budget");
  expect(status.usd).toBeGreaterThan(1);
  expect(status.tokens).toBe(status.usd * 400);
  expect(nodeOf(status, "silent")).toMatchObject({ usd: null, calls: null });
  for (const { id, ref } of status.nodes) expect(project.git("show", `${ref}:${id}`)).toContain(id);
});
