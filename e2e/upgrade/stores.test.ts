import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { RUN_STATES } from "../../lib/run/scheduler";
import { scratch } from "../support/scratch";
import { finishRun } from "./finish-run";
import { FIXTURES, restore } from "./fixture";

/** The runner of a run that was stored as running is long gone. */
function asFoundToday(stored) {
  if (stored.state !== "running") return stored;
  const { reason, revision, ...rest } = stored;
  const cutShort = (node) => (node.state === "running" ? { ...node, state: "interrupted" } : node);
  return { ...rest, state: "interrupted", runnerPid: null, nodes: stored.nodes.map(cutShort) };
}

const byName = (runs) => Object.fromEntries(runs.map((status) => [status.run, status]));

test.each(readdirSync(FIXTURES))("the store %s opens whole", async (name) => {
  const project = scratch(null);
  const { runs, scouts } = restore(project, name);

  expect(byName(await project.json("status"))).toMatchObject(byName(runs.map(asFoundToday)));
  for (const summary of scouts) {
    expect(await project.json("scout", "--follow", summary.scout)).toMatchObject(summary);
  }
  if (name.endsWith("every-state")) {
    expect(new Set(runs.map(({ state }) => state))).toEqual(new Set(RUN_STATES));
  }
});

test("the runs of the first store finish", async () => {
  const project = scratch(null);
  for (const stored of restore(project, "v1").runs) {
    const { run, nodes } = await finishRun(project, stored);
    const [{ id }] = nodes;
    expect(project.read(id)).toBe(`${run}\n`);
    expect((await project.cli("logs", run, id)).stdout).toContain(`Working on ${id}`);
    expect((await project.cli("export", run)).stdout).toContain(id);
  }
});
