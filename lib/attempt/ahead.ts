// A slot that was made ready before its attempt began. Losing one costs only time.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import { touchedPaths } from "../git/touched";
import { inTurn, isPrepared, readRecord, updateRecord } from "../git/worktree";
import type { Heads } from "../plan/work";
import { digest, stampAll, stampOf } from "./install/listing";
import { isIntact } from "./install/placed";
import { describeToolchain } from "./install/toolchain";
import { worktreeOf, type Readiness, type Site } from "./site";

interface Mark {
  /** The kinds of manifest, which say what runtimes matter. */
  kinds: string[];
  basis: string;
}

const fileOf = (slotDir: string): string => path.join(slotDir, "ahead.json");

export function isMarkedAhead(slotDir: string): boolean {
  return existsSync(fileOf(slotDir));
}

export function unmarkAhead(site: Site): void {
  rmSync(fileOf(site.slotDir), { force: true });
}

/** All that the slot was made from, besides its files. A gate may last for days. */
async function basisOf(
  site: Site,
  heads: Heads,
  { install = [], copy, sandbox }: Readiness,
  kinds: string[],
): Promise<string> {
  const trees = Object.entries(heads).map(async ([name, commit]) => {
    const { repo, needs, gitDir } = worktreeOf(site, name);
    const settings = ["config", "info/sparse-checkout", "info/exclude", "info/attributes"];
    const stamps = settings.map((file) => stampOf(path.join(repo.gitDir, file)));
    return [name, commit, needs, stamps, await stampAll(gitDir)];
  });
  const toolchain = install.length > 0 && (await describeToolchain(install, kinds));
  return digest([await Promise.all(trees), install, copy, sandbox.level, toolchain]);
}

export async function markAhead(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  kinds: string[],
): Promise<void> {
  const mark: Mark = { kinds, basis: await basisOf(site, heads, readiness, kinds) };
  writeFileSync(`${fileOf(site.slotDir)}.new`, JSON.stringify(mark));
  renameSync(`${fileOf(site.slotDir)}.new`, fileOf(site.slotDir));
}

/** True if the slot is just as a reset and an install would now leave it. It is then reserved. */
export async function takeAhead(site: Site, heads: Heads, readiness: Readiness): Promise<boolean> {
  if (!isMarkedAhead(site.slotDir)) return false;
  const text = readFileSync(fileOf(site.slotDir), "utf8");
  unmarkAhead(site);
  // Files from the person's checkout are copied as they are now.
  if (readiness.copy.length > 0) return false;

  const trees = Object.keys(heads).map((name) => worktreeOf(site, name));
  const look = async (): Promise<boolean> => {
    const { kinds, basis } = JSON.parse(text) as Mark;
    if (!trees.every((tree) => isPrepared(tree) && !readRecord(tree).submodules[0])) return false;
    const isAsMade = async (): Promise<boolean> =>
      basis === (await basisOf(site, heads, readiness, kinds)) &&
      (!readiness.install?.length || isIntact(site));
    const [touched, holds] = await Promise.all([
      Promise.all(trees.map((tree) => touchedPaths(tree))),
      // Once git has been started, so that the two work side by side.
      pause().then(isAsMade),
    ]);
    return touched.flat().length === 0 && holds;
  };
  // Whatever is wrong with it, the way out deals with.
  if (!(await inTurn(look).catch(() => false))) return false;
  for (const tree of trees) updateRecord(tree, { reserved: true });
  return true;
}
