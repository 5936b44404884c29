import { entrySchema, EVENT_VERSION, type Entry } from "../run/events";
import { fold } from "../run/fold";
import type { Run } from "../run/run";
import { sql, storeFile } from "./database";
import { StoreError } from "./store-error";

const CACHED_RUNS = 32;

/** Logs only grow, so a fold stays valid and needs only the events after it. */
const folds = new Map<string, Run>();

export async function readEntries(run: string, afterSeq = 0): Promise<Entry[]> {
  const rows = await sql<[number, string]>`
    SELECT "seq", "body" FROM "Event" WHERE "run" = ${run} AND "seq" > ${afterSeq} ORDER BY "seq"`;
  return rows.map(([seq, body]) => {
    try {
      return entrySchema.parse(JSON.parse(body));
    } catch (cause) {
      throw new StoreError(
        `Event ${seq} of the run ${run} is from a newer Wavegate, or damaged. Upgrade to open ` +
          `it; its work is in its repository, under refs/wavegate/${run}/.`,
        { cause },
      );
    }
  });
}

export async function readRun(id: string): Promise<Run | null> {
  const known = folds.get(cacheKey(id));
  const entries = await readEntries(id, known?.seq);
  if (entries.length === 0) return known ?? null;
  return remember(fold(id, entries, known));
}

function cacheKey(id: string): string {
  return `${storeFile()}\0${id}`;
}

function remember(run: Run): Run {
  folds.delete(cacheKey(run.id));
  folds.set(cacheKey(run.id), run);
  for (const key of [...folds.keys()].slice(0, -CACHED_RUNS)) folds.delete(key);
  return run;
}

export type Draft = Omit<Entry, "v" | "at">;

export function stamp(draft: Draft): Entry {
  return { v: EVENT_VERSION, at: Date.now(), ...draft };
}

/** False when another writer got there first. */
async function insert(run: string, seq: number, entry: Entry): Promise<boolean> {
  const body = JSON.stringify(entry);
  const inserted = await sql<[number]>`
    INSERT INTO "Event" ("run", "seq", "body") VALUES (${run}, ${seq}, ${body})
    ON CONFLICT DO NOTHING RETURNING "seq"`;
  return inserted.length === 1;
}

/** `null` when the id is taken. */
export async function createRun(id: string, draft: Draft): Promise<Run | null> {
  const entry = entrySchema.parse(stamp(draft));
  return (await insert(id, 1, entry)) ? remember(fold(id, [entry])) : null;
}

/**
 * The one write path: fold, decide, insert; and if another writer got there first, decide again.
 * `decide` returns `null` to write nothing.
 */
export async function append(
  id: string,
  decide: (run: Run) => Draft | null | Promise<Draft | null>,
): Promise<Run> {
  for (;;) {
    const run = await readRun(id);
    if (!run) throw new StoreError(`There is no run named ${id}.`);
    const draft = await decide(run);
    if (!draft) return run;
    // Parsed on the way in, so that nothing is stored that could not be read back.
    const entry = entrySchema.parse(stamp(draft));
    if (await insert(id, run.seq + 1, entry)) return remember(fold(id, [entry], run));
  }
}
