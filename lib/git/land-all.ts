// Moves several branches, and the checkouts that are on them, as one. A journal says what is being
// moved, so that whoever comes after a crash can finish it or take it back.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import {
  finishCheckout,
  lockCheckout,
  moveFiles,
  planCheckoutMove,
  removeMovedFiles,
  restoreFiles,
  unlockCheckout,
  type CheckoutMove,
} from "./checkout-move";
import { git, GitError } from "./git";
import { checkoutFor, refuseObstacles, type Landing } from "./land";

interface Journal {
  landings: Landing[];
  checkouts: CheckoutMove[];
  /** Until this is set, git has not yet said that the files are free to be replaced. */
  begun: boolean;
}

const refOf = ({ branch }: Landing): string => (branch ? `refs/heads/${branch}` : "HEAD");

function tipOf(landing: Landing): Promise<string> {
  const args = ["rev-parse", "--verify", "--quiet", refOf(landing)];
  return git(args, { cwd: landing.repo.dir, allow: [1] });
}

async function moveRef(landing: Landing, to: string, from: string, why: string): Promise<void> {
  const cwd = (await checkoutFor(landing)) ?? landing.repo.dir;
  await git(["update-ref", "--no-deref", "-m", `wavegate: ${why}`, refOf(landing), to, from], {
    cwd,
  });
}

async function save(file: string, journal: Journal): Promise<void> {
  await writeFile(`${file}.new`, JSON.stringify(journal), { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
}

/** Every branch moves, or none does and this throws. Unrelated edits in a checkout stay. */
export async function landAll(
  landings: Landing[],
  journalFile: string,
  signal: AbortSignal,
): Promise<void> {
  const owner = `Wavegate is landing a run (${randomUUID()}).\n`;
  const checkouts: CheckoutMove[] = [];
  for (const landing of landings) {
    await refuseObstacles(landing);
    const dir = await checkoutFor(landing);
    if (dir) checkouts.push(await planCheckoutMove(landing, dir, owner));
  }
  await save(journalFile, { landings, checkouts, begun: false });
  try {
    for (const move of checkouts) await lockCheckout(move, signal);
    await save(journalFile, { landings, checkouts, begun: true });
    for (const move of checkouts) await moveFiles(move, signal);
    signal.throwIfAborted();
    for (const landing of landings) await moveRef(landing, landing.commit, landing.from, "land");
  } finally {
    await settleLanding(journalFile);
  }
}

/**
 * Finishes a landing whose branches have all moved, and takes back any other. It can be repeated,
 * and keeps the journal if it fails.
 */
export async function settleLanding(journalFile: string): Promise<void> {
  if (!existsSync(journalFile)) return;
  const { landings, checkouts, begun } = JSON.parse(await readFile(journalFile, "utf8")) as Journal;
  const tips = await Promise.all(landings.map(tipOf));
  const moved = landings.filter(({ commit }, at) => tips[at] === commit);

  if (moved.length === landings.length) {
    for (const move of checkouts) await finishCheckout(move);
    for (const { dir, from } of checkouts) {
      await git(["update-ref", "ORIG_HEAD", from], { cwd: dir, allow: [1, 128] });
    }
    for (const move of checkouts) await unlockCheckout(move);
  } else {
    try {
      if (begun) await takeBack(moved, checkouts);
    } catch (error) {
      const advice = "Put that right and land again, which restores your files first.";
      throw new GitError(
        `The landing failed, and so did undoing it: ${(error as Error).message}\n${advice}`,
      );
    } finally {
      for (const move of checkouts) await unlockCheckout(move);
    }
  }
  await rm(journalFile);
}

async function takeBack(moved: Landing[], checkouts: CheckoutMove[]): Promise<void> {
  const ours: CheckoutMove[] = [];
  for (const move of checkouts) {
    // Where the user has committed or switched since, the files are theirs.
    const head = await git(["rev-parse", "HEAD"], { cwd: move.dir });
    if (head === move.from || head === move.commit) ours.push(move);
  }
  // Removing comes first, because it makes room on a full disk.
  for (const move of ours) await removeMovedFiles(move);
  for (const landing of moved) await moveRef(landing, landing.from, landing.commit, "undo landing");
  for (const move of ours) await restoreFiles(move);
}
