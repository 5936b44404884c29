import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { decideRun } from "../../lib/control/decide";
import { workspaceFolders } from "../../lib/pages/hands-on";
import { statusOf } from "../../lib/run/status";
import { loadRun, untilAtRest } from "../../lib/store/runs";
import { Project, until } from "../support/project";
import { survivors } from "./crashing-run";

const WORKER = `case $WAVEGATE_NODE in a) echo ours > shared;; *) echo both > shared;; esac`;

/** Each leaves an effect in git that the log does not know of, or the other way round. */
const SAMPLE = [
  "before addition.applied #1",
  "after additions.checked #1",
  "after addition.applied #2",
  "before attempt.finished #1",
  "before addition.applied #4",
];

/** Edits a finished run, updates it from a conflicting base by an agent, and lands it. */
async function editAndUpdate(points: string[]) {
  const project = new Project({ shared: "first\n" });
  const { run: id } = await project.start(project.plan({ a: ["shared"] }), WORKER, "--check", ":");
  project.write({ "../shared/moments": "" });
  const preload = `--require ${path.resolve("e2e/faults/crash-preload.cjs")}`;
  Object.assign(process.env, project.env, { NODE_OPTIONS: preload, CRASH_AT: points.join() });
  const decide = async (request) => {
    await decideRun(id, request, { by: "cli" });
    const status = statusOf(await untilAtRest(id));
    if (status.state === "interrupted") return decide({ kind: "resume" });
    expect(status.state, status.reason).toBe("done");
  };

  await decide({ kind: "workspace" });
  writeFileSync(`${workspaceFolders(await loadRun(id))[0]}/mine`, "by hand\n");
  await decide({ kind: "resume" });
  project.commit({ shared: "theirs\n" });
  await decide({ kind: "update", resolve: true });
  const moments = project.read("../shared/moments").trim().split("\n");

  const { exit, additions, nodes } = await project.json("land", id);
  expect(exit).toBe(0);
  expect(additions).toMatchObject([
    { name: "edit-1", state: "merged" },
    { name: "update-1", state: "merged", resolvedBy: "resolve-conflict-1" },
  ]);
  expect(nodes[0].attempts).toBe(1);
  expect(project.read("shared") + project.read("mine")).toBe("both\nby hand\n");
  expect(project.git("log", "--format=%h", "-G<<<<<<<", "--diff-merges=on", "main")).toBe("");
  project.git("fsck", "--full", "--strict", "--no-dangling");
  await until(() => survivors(project).length === 0);
  rmSync(project.root, { recursive: true, force: true });
  return moments;
}

describe.runIf(process.platform === "linux")("a killed edit or update is made once", async () => {
  const tryAll = process.env.WAVEGATE_CRASHES === "all";
  const cases = tryAll ? (await editAndUpdate([])).map((point) => [point]) : [SAMPLE];
  test.each(cases.map((points) => [points.join(", "), points]))("%s", async (_, points) => {
    expect(await editAndUpdate(points)).toEqual(expect.arrayContaining(points));
  });
});
