// A remote worker's folders: one per process, holding reusable slots.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { concludeAttempt } from "../attempt/capture";
import type { Site, SiteRepo } from "../attempt/site";
import { deleteRef } from "../git/refs";
import { listSaved } from "../git/saved-list";
import type { Keeping } from "../git/slot";
import { saveSlot } from "../git/way-out";
import { describeSaved, notYetKnown } from "../plan/saved";
import { identify, isAlive, type ProcessId } from "../process/identity";
import { endLeftovers } from "../process/leftovers";
import { removeFolder } from "../process/remove-folder";
import { hashOf } from "../text/hash";

const OWNER_FILE = "owner.json";
const SITE_FILE = "site.json";

const readJson = async <T>(file: string): Promise<T> =>
  JSON.parse(await readFile(file, "utf8")) as T;

export class Slots {
  private readonly taken = new Set<number>();

  private constructor(
    private readonly home: string,
    private readonly folder: string,
  ) {}

  /** First saves what killed workers of this state folder left in their worktrees. */
  static async open(home: string, log: (line: string) => void): Promise<Slots> {
    const parent = path.join(home, "remote");
    await mkdir(parent, { recursive: true, mode: 0o700 });
    for (const name of await readdir(parent)) {
      const folder = path.join(parent, name);
      const owner = await readJson<ProcessId>(path.join(folder, OWNER_FILE)).catch(() => null);
      if (!owner || isAlive(owner)) continue;
      await salvage(folder, log).catch((error: Error) => log(`Kept ${folder}: ${error.message}`));
    }
    const folder = path.join(parent, `${process.pid}-${Date.now()}`);
    await mkdir(folder);
    await writeFile(path.join(folder, OWNER_FILE), JSON.stringify(identify(process.pid)));
    return new Slots(home, folder);
  }

  /** Lends a slot. If `work` throws, the slot may hold unsaved work, and is not lent again. */
  async lend<T>(repos: SiteRepo[], work: (site: Site) => Promise<T>): Promise<T> {
    let slot = 1;
    while (this.taken.has(slot)) slot += 1;
    this.taken.add(slot);

    // Worktrees are named by their labels, so only runs that agree on those can share them.
    const layout = hashOf(JSON.stringify(repos)).slice(0, 8);
    const slotDir = path.join(this.folder, `${slot}-${layout}`);
    const recordDir = path.join(slotDir, "record");
    const tag = `remote:${path.basename(this.folder)}`;
    const keeping = keepingFor(this.home, `${path.basename(this.folder)}-${slot}`);
    const site = { repos, slotDir, recordDir, home: this.home, tag, keeping };
    await mkdir(recordDir, { recursive: true });
    await writeFile(path.join(slotDir, SITE_FILE), JSON.stringify(site));

    const result = await work(site);
    await removeFolder(recordDir);
    this.taken.delete(slot);
    return result;
  }

  close(log: (line: string) => void): Promise<void> {
    return salvage(this.folder, log);
  }
}

/** Holds the commit that the slot's attempt started from, until that attempt's work is saved. */
export function startRef({ slotDir }: Site): string {
  return `refs/wavegate/starts/${hashOf(slotDir).slice(0, 16)}`;
}

function keepingFor(home: string, slot: string): Keeping {
  return { refs: "refs/wavegate/saved", folder: path.join(home, "saved", slot) };
}

/** Puts the work of unfinished attempts under refs in the clone, then removes the folder. */
async function salvage(folder: string, log: (line: string) => void): Promise<void> {
  for (const name of await readdir(folder)) {
    // The first release kept it with the record.
    const file = ["", "record"]
      .map((at) => path.join(folder, name, at, SITE_FILE))
      .find(existsSync);
    if (!file) continue;
    const site = await readJson<Site>(file);
    await endLeftovers(site.tag);
    const keeping = site.keeping ?? keepingFor(site.home, `${path.basename(folder)}-${name}`);
    const known = listSaved(keeping);
    const [work] = (await concludeAttempt({ ...site, keeping })).work ?? [];
    if (work) log(`Saved undelivered work under ${work.ref}.`);
    await saveSlot({ ...site, keeping });
    await Promise.all(site.repos.map((repo) => deleteRef(repo, startRef(site))));
    notYetKnown(known, listSaved(keeping))
      .map(describeSaved)
      .forEach((line) => log(line));
  }
  await removeFolder(folder);
}
