// Installs once for each key. Only what Wavegate's own commands wrote in a clean worktree is kept.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { settleIndex } from "../../git/settle-index";
import { openFolder } from "../../git/slot";
import type { Worktree } from "../../git/worktree";
import { announced } from "../../process/activity";
import type { Site } from "../site";
import type { Keys } from "./keys";
import { digest } from "./listing";
import { examine, spellingsOf, survey, writtenBetween } from "./outputs";
import { notePlaced, place, unshare, type Parked } from "./placed";
import { discard, readEntry, addToCache, takeTurn } from "./cache";

/** Nobody waits for another worktree's virtualenv, which would be of no use. */
const MAKES_VIRTUALENV = /\b(venv|virtualenv|uv|poetry|pipenv)\b/;

export interface Installing {
  site: Site;
  trees: Worktree[];
  keys: Keys;
  /** The commands, as a person may see them. */
  shown: string;
  parked: Parked | null;
  mayReuse: boolean;
  signal: AbortSignal;
  /** Runs the commands, and says whether they all passed. */
  run(): Promise<boolean>;
}

/** Holds a cache for each repository. */
export const installsFolder = (home: string): string => path.join(home, "installs");

const sharedCache = ({ home, repos }: Site): string =>
  path.join(installsFolder(home), digest(repos[0]?.gitDir));

/** For installs that work only where they were made. It goes with the slot. */
const ownCache = ({ slotDir }: Site): string => path.join(slotDir, "installs");

/** "spoilt" if a kept install could be put in only in part. The slot then needs another reset. */
export async function provideInstall(installing: Installing): Promise<"ran" | "reused" | "spoilt"> {
  const { site, keys, shown, signal } = installing;
  const notice = { step: "install", command: shown };
  let endTurn = null as (() => void) | null;
  try {
    const reused = await announced(site.board, notice, async () => {
      if (!installing.mayReuse) return null;
      const found = await reuse(installing);
      if (found || MAKES_VIRTUALENV.test(shown)) return found;
      endTurn = await takeTurn(path.join(sharedCache(site), keys.manifests ?? keys.tree), signal);
      return reuse(installing);
    });
    if (!reused) await install(installing);
    return reused ?? "ran";
  } finally {
    endTurn?.();
  }
}

async function reuse({
  site,
  trees,
  keys,
  parked,
}: Installing): Promise<"reused" | "spoilt" | null> {
  for (const key of keys.manifests ? [keys.manifests, keys.tree] : [keys.tree]) {
    for (const folder of [ownCache(site), sharedCache(site)].map((at) => path.join(at, key))) {
      const entry = await readEntry(folder);
      if (!entry) continue;
      await Promise.all(trees.map(settleIndex));
      try {
        await place(site, folder, entry, parked);
        return "reused";
      } catch {
        discard(folder);
        return "spoilt";
      }
    }
  }
  return null;
}

async function install({ site, trees, keys, signal, run }: Installing): Promise<void> {
  const before = await survey(site, trees);
  if (!(await run()) || signal.aborted) return;
  const after = await survey(site, trees);
  const roots = writtenBetween(before, after);
  const present = [...after].flatMap(([name, stamp]) => (stamp && !before.get(name) ? name : []));
  // What it did, it did elsewhere, and nothing shows whether that still holds.
  if (present.length === 0) return;

  const { holdsSources, naming, hardLinked } = await examine(site, present);
  for (const root of hardLinked) await unshare(site, root);
  if (!roots) return;
  const key = (!holdsSources && keys.manifests) || keys.tree;
  const folder = path.join(naming ? sharedCache(site) : ownCache(site), key);
  const entry = { id: randomUUID(), roots, madeIn: spellingsOf(site), naming: naming ?? [] };
  await addToCache(folder, entry, openFolder(site), site.tag);
  await notePlaced(site, entry);
}
