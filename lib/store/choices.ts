import type { ProcessId } from "../process/identity";
import type { Options } from "../settings/settings";
import { sql } from "./database";

export interface Choice {
  /** The plan file's real path. */
  plan: string;
  key: keyof Options;
  /** `undefined` once the person has taken the choice back. */
  value: Options[keyof Options];
  chosenAt: number;
}

/** Before a plan's path, it marks the rows that a review filled in and nobody typed. */
const FILLED_IN = "detected:";

/** For every plan of a repository. */
export async function readChoices(repo: string): Promise<Choice[]> {
  return (await readRows(repo)).filter(({ plan }) => !plan.startsWith(FILLED_IN));
}

/** The detected values that each plan's review last showed, by the plan's path. */
export async function readFilledIn(repo: string): Promise<Map<string, Options>> {
  const byPlan = new Map<string, Options>();
  for (const { plan, key, value } of await readRows(repo)) {
    if (!plan.startsWith(FILLED_IN) || value === undefined) continue;
    const file = plan.slice(FILLED_IN.length);
    byPlan.set(file, { ...byPlan.get(file), [key]: value });
  }
  return byPlan;
}

export function writeFilledIn(repo: string, plan: string, shown: Options): Promise<void> {
  return writeChoices(repo, FILLED_IN + plan, { install: shown.install, check: shown.check });
}

async function readRows(repo: string): Promise<Choice[]> {
  const rows = await sql<[string, keyof Options, string | null, string]>`
    SELECT "plan", "key", "value", "chosenAt" FROM "Choice" WHERE "repo" = ${repo} ORDER BY 1, 2`;
  return rows.map(([plan, key, value, chosenAt]) => ({
    plan,
    key,
    value: value === null ? undefined : (JSON.parse(value) as Choice["value"]),
    chosenAt: Date.parse(chosenAt),
  }));
}

/** Touches only the keys that `changes` has, so two tabs do not undo each other. */
export async function writeChoices(repo: string, plan: string, changes: Options): Promise<void> {
  const texts = Object.entries(changes).map(([key, value]) => [key, JSON.stringify(value) ?? null]);
  await sql`
    INSERT OR REPLACE INTO "Choice" ("repo", "plan", "key", "value", "chosenAt")
    SELECT ${repo}, ${plan}, "key", "value", ${new Date().toISOString()}
    FROM json_each(${JSON.stringify(Object.fromEntries(texts))})`;
}

export async function clearChoices(repo: string, plan: string): Promise<void> {
  await sql`DELETE FROM "Choice" WHERE "repo" = ${repo} AND "plan" = ${plan}`;
}

const nameOf = ({ pid, startedAt }: ProcessId): string => `${pid} ${startedAt}`;

export async function readDashboardFlags(repo: string, server: ProcessId): Promise<Options> {
  const [row] = await sql<[string]>`
    SELECT "body" FROM "DashboardFlags" WHERE "repo" = ${repo} AND "server" = ${nameOf(server)}`;
  return row ? (JSON.parse(row[0]) as Options) : {};
}

export async function writeDashboardFlags(
  repo: string,
  server: ProcessId,
  flags: Options,
): Promise<void> {
  await sql`
    INSERT OR REPLACE INTO "DashboardFlags" ("repo", "server", "body")
    VALUES (${repo}, ${nameOf(server)}, ${JSON.stringify(flags)})`;
}
