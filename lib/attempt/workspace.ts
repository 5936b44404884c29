import { availableParallelism } from "node:os";
import { setImmediate as pause } from "node:timers/promises";
import pLimit from "p-limit";
import { resetSlot } from "../git/way-out";
import { CURRENT_REPO } from "../plan/plan";
import { failedRequired, type Heads } from "../plan/work";
import { isMarkedAhead, markAhead, takeAhead, unmarkAhead } from "./ahead";
import { readyWorkspace, type Workspace } from "./ready-workspace";
import { keysOf } from "./install/keys";
import { dropParked, isIntact, park, placedRoots, type Parked } from "./install/placed";
import { provideInstall } from "./install/provide";
import { worktreeOf, type Readiness, type Site } from "./site";

export type { CommandOptions } from "./ready-workspace";
export type { Readiness, Workspace };

/** Looking over a ready slot keeps this thread busy, so the first worker must not wait for more. */
const oneByOne = pLimit(1);
/** If every slot were looked over before any is reset, the first worker would wait for them all. */
const fewAtOnce = pLimit(availableParallelism());

/** Makes a slot's worktrees hold `heads`, with the copies, the install and the set-up. */
export async function openWorkspace(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  signal: AbortSignal,
): Promise<Workspace> {
  const take = async (): Promise<Workspace | false> =>
    (await takeAhead(site, heads, readiness)) && readyWorkspace(site, heads, readiness, signal);
  const workspace =
    (isMarkedAhead(site.slotDir) && (await oneByOne(take))) ||
    (await openInstalled(site, heads, readiness, signal)).workspace;
  await runSteps(workspace, "set-up", readiness.setup);
  return workspace;
}

/** Gives way to an attempt that has just begun in a ready slot, until its worker can start. */
export async function untilSlotIsTaken(): Promise<void> {
  await pause();
  await oneByOne(() => pause());
}

/** Checks out and installs for an attempt that is yet to come. False if that is of no use to it. */
export async function prepareAhead(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  signal: AbortSignal,
): Promise<boolean> {
  const installs = !!readiness.install?.length;
  unmarkAhead(site);
  // An install may need a copied file, such as `.npmrc`.
  const needed = { ...readiness, copy: installs ? readiness.copy : [] };
  const { workspace, kinds } = await openInstalled(site, heads, needed, signal);
  await workspace.release();
  if (signal.aborted || (installs && !(await isIntact(site)))) return false;
  await markAhead(site, heads, readiness, kinds);
  return true;
}

async function openInstalled(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  signal: AbortSignal,
  mayReuse = true,
): Promise<{ workspace: Workspace; kinds: string[] }> {
  const { install = [] } = readiness;
  let parked: Parked | null = null;
  try {
    await fewAtOnce(async () => {
      parked = await park(site);
      await resetSlot(site, heads);
    });
    const workspace = await readyWorkspace(site, heads, readiness, signal);
    if (install.length === 0) return { workspace, kinds: [] };

    const trees = Object.keys(heads).map((name) => worktreeOf(site, name));
    const keys = await keysOf(site, heads, readiness);
    const shown = workspace.mask(install.join(" && "));
    const run = (): Promise<boolean> => runSteps(workspace, "install", install);
    const how = await provideInstall({ site, trees, keys, shown, parked, mayReuse, signal, run });
    if (how === "spoilt") return await openInstalled(site, heads, readiness, signal, false);
    workspace.reusedInstall = how === "reused" ? placedRoots(site) : [];
    return { workspace, kinds: keys.kinds };
  } finally {
    await dropParked(parked);
  }
}

/** Up to the first failure, also of an earlier step. Says whether there was none. */
async function runSteps(workspace: Workspace, id: string, commands: string[]): Promise<boolean> {
  const isWell = (): boolean => failedRequired(workspace.setup).length === 0;
  for (const command of commands) {
    const step = { id, command, shell: true, repo: CURRENT_REPO, required: true };
    if (isWell()) workspace.setup.push(await workspace.run(step));
  }
  return isWell();
}
