// A slot that was made ready before its attempt began. Losing one costs only time.
import { execFile } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { checkoutRules } from "../git/checkout-rules";
import { inTurn } from "../git/prepare-worktree";
import { openFolder } from "../git/slot";
import { isPrepared, readRecord, updateRecord } from "../git/worktree";
import type { Heads } from "../plan/work";
import { identify } from "../process/identity";
import { digest, stampOf } from "./install/listing";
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
    const { repo, needs } = worktreeOf(site, name);
    const stamps = ["config", "info/exclude"].map((file) => stampOf(path.join(repo.gitDir, file)));
    return [name, commit, needs, stamps, await checkoutRules(repo)];
  });
  const made = await Promise.all([
    install.length > 0 && describeToolchain(install, kinds),
    ...trees,
  ]);
  // A power cut can empty a file and leave its times.
  const boot = identify(1).startedAt;
  return digest([made, boot, install, copy, sandbox.level]);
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
  const taken = `${fileOf(site.slotDir)}.taken`;
  renameSync(fileOf(site.slotDir), taken);
  // Files from the person's checkout are copied as they are now.
  if (readiness.copy.length > 0) return false;

  const trees = Object.keys(heads).map((name) => worktreeOf(site, name));
  const look = async (): Promise<boolean> => {
    const { kinds, basis } = JSON.parse(readFileSync(taken, "utf8")) as Mark;
    if (!trees.every((tree) => isPrepared(tree) && !readRecord(tree).submodules[0])) return false;
    const [isChanged, now] = await Promise.all([
      hasChangedSince(openFolder(site), taken),
      basisOf(site, heads, readiness, kinds),
    ]);
    return !isChanged && now === basis;
  };
  // Whatever is wrong with it, the way out deals with.
  if (!(await inTurn(look).catch(() => false))) return false;
  for (const tree of trees) updateRecord(tree, { reserved: true });
  return true;
}

/** Any write, removal or move renews a change time, and `find` reads those far faster than Node. */
async function hasChangedSince(folder: string, file: string): Promise<boolean> {
  const args = [folder, "-cnewer", file, "-print", "-quit"];
  return (await promisify(execFile)("find", args)).stdout !== "";
}
