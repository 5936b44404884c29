import { summaryOf, summarySchema, type Summary } from "../run/summary";
import { sql } from "./database";
import { isScoutId } from "./log";
import { readRun } from "./run-log";
import { StoreError } from "./store-error";

export interface RunList {
  /** Newest first. */
  runs: Summary[];
  /** Why some runs cannot be read. One such run never hides the others. */
  problems: string[];
}

/** Folds only the runs that have changed since they were last listed. */
export async function listRuns(): Promise<RunList> {
  const rows = await sql<[string, string | null]>`
      SELECT latest."run", "Summary"."body"
      FROM (SELECT "run", MAX("seq") AS "seq" FROM "Event" GROUP BY "run") AS latest
      LEFT JOIN "Summary" ON "Summary"."run" = latest."run" AND "Summary"."seq" = latest."seq"`;

  const list: RunList = { runs: [], problems: [] };
  for (const [run, body] of rows.filter(([id]) => !isScoutId(id))) {
    try {
      const summary = summarySchema.safeParse(JSON.parse(body ?? "null")).data;
      list.runs.push(summary ?? (await refreshSummary(run)));
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      list.problems.push(error.message);
    }
  }
  list.runs.sort((a, b) => b.createdAt - a.createdAt);
  return list;
}

async function refreshSummary(id: string): Promise<Summary> {
  const run = await readRun(id);
  if (!run) throw new StoreError(`There is no run named ${id}.`);
  const summary = summaryOf(run);
  await sql`
    INSERT OR REPLACE INTO "Summary" ("run", "seq", "body")
    VALUES (${id}, ${run.seq}, ${JSON.stringify(summary)})`;
  return summary;
}
