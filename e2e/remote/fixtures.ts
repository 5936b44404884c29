import { existsSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, onTestFinished } from "vitest";
import { Project, until } from "../support/project";
import { Pool, watch } from "./pool";
import { TemporalServer, WITHOUT_TEMPORAL } from "./temporal-server";

/** One server for the tests of a file, which are skipped without the program. */
export function useTemporal() {
  if (WITHOUT_TEMPORAL) {
    console.warn(`Skipping the tests of remote workers. ${WITHOUT_TEMPORAL}`);
    beforeEach(({ skip }) => skip(WITHOUT_TEMPORAL));
    return null;
  }
  const server = new TemporalServer();
  beforeAll(() => server.start());
  afterAll(() => server.remove());
  return server;
}

export function scratchPool(server, files) {
  const pool = new Pool(new Project(files), server);
  onTestFinished(() => pool.remove());
  return { pool, project: pool.project };
}

/** Writes who it is to its node's file and spends $0.25, then waits until the test releases it. */
export const HELD = `
echo "$WAVEGATE_ATTEMPT $MACHINE" >> $WAVEGATE_NODE
echo $$ > $SHARED/$WAVEGATE_NODE.pid
echo '{"type":"usage","usd":0.25,"tokens":10}'
echo "held on $MACHINE"
until [ -e $SHARED/$WAVEGATE_NODE.$WAVEGATE_ATTEMPT ]; do sleep 0.2; done
echo released >> $WAVEGATE_NODE`;

export function release(project, node, attempt) {
  project.write({ [`${project.shared}/${node}.${attempt}`]: "" });
}

/** Waits until the run itself has heard that a `HELD` worker is waiting, and returns its pid. */
export async function untilHeld(project, run, node) {
  const file = `${project.shared}/${node}.pid`;
  await until(() => existsSync(file));
  const logs = project.spawn(["logs", run, node, "-f"]);
  await watch(logs)("held on");
  logs.kill();
  await logs;
  return Number(project.read(file));
}

/** Creates a run on the pool and approves it. `resting` is its status when it next needs a person. */
export async function launch({ project, flags }, tasks, command, ...more) {
  const run = await project.propose(project.plan(tasks), command, ...flags, ...more);
  return { run, resting: project.json("approve", run) };
}
