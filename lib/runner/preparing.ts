// Uses the time in which no worker may start to check out and install for those that come next.
import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isMarkedAhead } from "../attempt/ahead";
import { prepareAhead } from "../attempt/workspace";
import { ownGitDir } from "../git/checkout-config";
import { tagGitCommands } from "../git/git";
import { isLargeIndex } from "../git/written";
import type { PlanNode } from "../plan/plan";
import { needsWorker } from "../run/node-progress";
import { isFinished } from "../run/node-run";
import { currentStage, headsBefore, latestStages, nodeRun, runStages, type Run } from "../run/run";
import { schedule } from "../run/scheduler";
import type { Stage } from "../run/stages";
import { slotFolder, workFolder } from "../store/paths";
import { readRun } from "../store/run-log";
import { aheadTag, checkSite } from "../store/sites";
import { whilePreparing } from "../store/work-folder";

/** A script that continues at once is better served by the worktrees that it has. */
const SETTLING_MS = 2_000;

function isWorthPreparing({ proposal: { settings, repos } }: Run): boolean {
  const indexes = repos.map((repo) => path.join(ownGitDir(repo), "index"));
  return !settings.temporal && (!!settings.install?.length || indexes.some(isLargeIndex));
}

const slotOf = (run: Run, id: string): number | undefined => nodeRun(run, id).attempts.at(-1)?.slot;

function heldSlots(run: Run): (number | undefined)[] {
  return [...run.nodes].flatMap(([id, { holdsWorktree }]) =>
    holdsWorktree ? slotOf(run, id) : [],
  );
}

/** One after another, so as to leave the machine to the baseline or the person. */
async function prepareFor(
  run: Run,
  stage: Stage,
  { spared, tag, signal }: { spared: (number | undefined)[]; tag?: string; signal: AbortSignal },
  goesOn: () => boolean | Promise<boolean>,
): Promise<void> {
  const { budget, settings } = run.proposal;
  const first = [...stage.nodes, ...stage.subtasks].filter(
    (node) =>
      needsWorker(run, node) &&
      !isFinished(nodeRun(run, node.id)) &&
      !stage.nodes.some(({ id }) => node.deps.includes(id)),
  );
  for (let slot = 1, ready = 0; ready < Math.min(first.length, budget.maxWorkers); slot++) {
    if (spared.includes(slot)) continue;
    if (signal.aborted || !(await goesOn())) break;
    const site = {
      ...checkSite(run, slot, `ahead-${slot}`),
      board: undefined,
      ...(tag && { tag }),
    };
    if (!(await prepareAhead(site, headsBefore(run, stage), settings, signal))) break;
    ready++;
  }
}

/** Prepares the first stage's slots for as long as `baseline` takes. */
export async function prepareBeside<T>(
  run: Run,
  baseline: Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const stage = currentStage(run);
  if (!stage || run.proposal.plan.checks.length === 0 || !isWorthPreparing(run)) return baseline;
  let isOver = false;
  await Promise.allSettled([
    baseline.finally(() => (isOver = true)),
    prepareFor(run, stage, { spared: heldSlots(run), signal }, () => !isOver).catch(console.error),
  ]);
  return baseline;
}

/** For a runner whose run has come to a gate. Whoever next needs the worktrees kills it. */
export async function prepareAtGate(left: Run, signal: AbortSignal): Promise<void> {
  const stages = runStages(left);
  const next = stages.slice(stages.findIndex((stage) => stage === currentStage(left)) + 1);
  const stage = next.find(({ nodes }) => nodes.some((node) => needsWorker(left, node)));
  const waits = (run: Run | null): boolean =>
    run?.runner?.pid === process.pid && schedule(run).state === "awaiting-continue";
  if (!stage || !waits(left) || !isWorthPreparing(left)) return;

  await sleep(SETTLING_MS);
  const stillWaits = async (): Promise<boolean> =>
    existsSync(workFolder(left.id)) && waits(await readRun(left.id));
  if (!(await stillWaits())) return;
  const gated = latestStages(left).findLast(({ nodes }) => nodes.length > 0);
  const inView = [...(gated?.nodes ?? []), ...(gated?.subtasks ?? [])];
  const spared = [...heldSlots(left), ...inView.map(({ id }) => slotOf(left, id))];
  const tag = aheadTag(left);
  tagGitCommands(tag);
  await whilePreparing(left.id, () => prepareFor(left, stage, { spared, tag, signal }, stillWaits));
}

/** A slot that is ready comes before the scheduler's choice, unless the node has one of its own. */
export function readySlot(run: Run, node: PlanNode): number | undefined {
  if (nodeRun(run, node.id).holdsWorktree || !needsWorker(run, node)) return undefined;
  const held = heldSlots(run);
  for (let slot = 1; existsSync(slotFolder(run.id, slot)); slot++) {
    if (!held.includes(slot) && isMarkedAhead(slotFolder(run.id, slot))) return slot;
  }
  return undefined;
}
