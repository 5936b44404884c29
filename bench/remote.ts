import assert from "node:assert/strict";
import { Pool } from "../e2e/remote/pool";
import { TemporalServer, WITHOUT_TEMPORAL } from "../e2e/remote/temporal-server";
import type { Project } from "../e2e/support/project";
import { duration, median, ratio, repeat, timed, type Figure } from "./measure";
import { INSTANT, planOf, repositoryOf } from "./sample";

const TASKS = 8;
const WAIT_SECONDS = 5;
const ROUNDS = 3;

/** From `approve` to the merged wave. */
async function wave(
  project: Project,
  tasks: number,
  command: string,
  flags: string[],
): Promise<number> {
  const run = await project.propose(planOf(project, tasks, 1), command, ...flags);
  const { ms, result } = await timed(() => project.json("approve", run));
  assert.equal(result.state, "done", result.reason);
  assert.ok(result.nodes.every(({ attempts }) => attempts === 1));
  return ms;
}

/** What each further instant attempt adds to a wave of one slot. */
async function costPerAttempt(project: Project, flags: string[]): Promise<number> {
  const costs = await repeat(ROUNDS, async () => {
    const one = await wave(project, 1, INSTANT, flags);
    return ((await wave(project, TASKS + 1, INSTANT, flags)) - one) / TASKS;
  });
  return median(costs);
}

async function measure(project: Project, pool: Pool): Promise<Figure[]> {
  await pool.add("machine-1");
  const remote = await costPerAttempt(project, pool.flags);
  const local = await costPerAttempt(project, []);

  const times = new Map<number, number>();
  for (const size of [1, 2, 4]) {
    while (pool.machines.length < size) await pool.add(`machine-${pool.machines.length + 1}`);
    const waiting = `sleep ${WAIT_SECONDS}; ${INSTANT}`;
    times.set(size, await wave(project, TASKS, waiting, pool.flags));
  }
  return [
    ...[...times].map(([size, ms]) => ({
      name: `${TASKS} tasks that wait ${WAIT_SECONDS} s, remote workers: ${size}`,
      value: `${duration(ms)}, of which ${duration((TASKS / size) * WAIT_SECONDS * 1000)} is waiting: ${ratio(times.get(1) ?? NaN, ms)} the speed of one`,
    })),
    {
      name: "Each further instant attempt",
      value: `${duration(remote)} through one remote worker, against ${duration(local)} locally`,
    },
  ];
}

/** The server, the git remote and every worker are on this machine, so no network is measured. */
export async function benchRemote(): Promise<Figure[]> {
  if (WITHOUT_TEMPORAL) return [{ name: "Not measured", value: WITHOUT_TEMPORAL }];
  const server = await new TemporalServer().start();
  const project = repositoryOf(200);
  const pool = new Pool(project, server);
  try {
    return await measure(project, pool);
  } finally {
    await pool.remove();
    await server.remove();
  }
}
