import path from "node:path";
import { refName } from "../git/refs";
import { needing, type Keeping } from "../git/slot";
import type { Noticeboard } from "../process/activity";
import type { RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import { activityFolder, attemptFolder, runFolder, slotFolder, stateHome } from "./paths";

interface RunSite {
  repos: RunRepo[];
  slotDir: string;
  recordDir: string;
  home: string;
  tag: string;
  keeping: Keeping;
  board: Noticeboard;
}

/** Marks every process that a run starts. Two stores may hold the same run id. */
export function processTag(run: Run): string {
  return `${run.id}@${run.createdAt}`;
}

/** Marks those that prepare worktrees at a gate, which anybody may end. */
export const aheadTag = (run: Run): string => `ahead:${processTag(run)}`;

export function attemptSite(
  run: Run,
  node: string,
  attempt: { number: number; slot: number },
): RunSite {
  return site(run, attempt.slot, attemptFolder(run.id, node, attempt.number), {
    kind: "node",
    name: node,
  });
}

/** `purpose` tells apart the logs of checks that start from the same state of the run. */
export function checkSite(run: Run, slot: number | "checks" | "landing", purpose: string): RunSite {
  return site(run, slot, path.join(runFolder(run.id), "checks", `${run.seq}-${purpose}`), {
    kind: "checks",
    name: purpose,
  });
}

function site(
  run: Run,
  slot: number | "checks" | "landing",
  recordDir: string,
  owner: Noticeboard["owner"],
): RunSite {
  const slotDir = slotFolder(run.id, slot);
  const repos = needing(run.proposal.repos, [
    ...run.proposal.plan.nodes.flatMap(({ owns }) => owns),
    ...[...run.nodes.values()].flatMap(({ granted }) => granted),
  ]);
  const keeping = keepingOf(run.id);
  const board = { file: path.join(activityFolder(run.id), `${slot}.json`), owner };
  return { board, repos, slotDir, recordDir, home: stateHome(), tag: processTag(run), keeping };
}

export function keepingOf(run: string): Keeping {
  return { refs: refName(run, "saved"), folder: path.join(runFolder(run), "saved") };
}
