import { summaryOf, summarySchema, type Summary } from "../run/summary";
import { sql, storeFile } from "./database";
import { isScoutId } from "./log";
import { readRun } from "./run-log";
import { StoreError } from "./store-error";

export interface RunList {
  /** Newest first. */
  runs: Summary[];
  /** Why some runs cannot be read. One such run never hides the others. */
  problems: string[];
}

/** By store and run. A page lists the runs several times, and most of them never change again. */
const known = new Map<string, { seq: number; summary: Summary }>();

/** Folds only the runs that have changed since they were last listed. */
export async function listRuns(): Promise<RunList> {
  const store = storeFile();
  const rows = await sql<[string, number]>`SELECT "run", MAX("seq") FROM "Event" GROUP BY "run"`;
  const latest = rows.filter(([id]) => !isScoutId(id));
  const changed = latest.filter(([id, seq]) => known.get(store + id)?.seq !== seq);
  const stored = await storedSummaries(changed);

  const problems: string[] = [];
  const folded: SummaryRow[] = [];
  for (const [id, seq] of changed) {
    try {
      const summary = summarySchema.safeParse(JSON.parse(stored.get(id) ?? "null")).data;
      const current = summary ? { seq, summary } : await sumUp(id);
      known.set(store + id, current);
      if (!summary) folded.push([id, current.seq, JSON.stringify(current.summary)]);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      known.delete(store + id);
      problems.push(error.message);
    }
  }
  await storeSummaries(folded);

  const runs = latest.flatMap(([id]) => known.get(store + id)?.summary ?? []);
  return { runs: runs.sort((a, b) => b.createdAt - a.createdAt), problems };
}

type SummaryRow = [run: string, seq: number, body: string];

async function sumUp(id: string): Promise<{ seq: number; summary: Summary }> {
  const run = await readRun(id);
  if (!run) throw new StoreError(`There is no run named ${id}.`);
  return { seq: run.seq, summary: summaryOf(run) };
}

async function storedSummaries(wanted: [string, number][]): Promise<Map<string, string>> {
  if (wanted.length === 0) return new Map();
  const rows = await sql<[string, string]>`
    SELECT "run", "body" FROM json_each(${JSON.stringify(wanted)})
    JOIN "Summary" ON "run" = value ->> 0 AND "seq" = value ->> 1`;
  return new Map(rows);
}

/** In one statement, since each waits for the disk. */
async function storeSummaries(rows: SummaryRow[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`
    INSERT OR REPLACE INTO "Summary" ("run", "seq", "body")
    SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(${JSON.stringify(rows)})`;
}
