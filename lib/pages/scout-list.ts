import path from "node:path";
import type { ScoutState } from "../scout/record";
import { listScouts } from "../scout/scouts";
import { scoutTerms, type ScoutSubject, type ScoutTerms } from "./scout-request";

const EARLIER_SHOWN = 10;
const DAY_MS = 24 * 60 * 60_000;

export interface ScoutRow {
  id: string;
  repoDir: string;
  request: string;
  /** The plan that it revises. */
  revises: string | null;
  state: ScoutState;
  createdAt: number;
}

export interface NewPlanPage {
  subject: ScoutSubject;
  terms: ScoutTerms;
  /** Of the earlier scout that is being asked again. */
  request?: string;
  earlier: ScoutRow[];
  now: number;
}

/** Those that are working and, for a day, a repository's last one if it left no plan to review. */
export async function notableScouts(): Promise<ScoutRow[]> {
  const rows = await scoutRows();
  return rows.filter((row) => {
    const isLast = rows.find(({ repoDir }) => repoDir === row.repoDir) === row;
    const isNews = isLast && Date.now() - row.createdAt < DAY_MS;
    return row.state === "running" || (isNews && !["planned", "stopped"].includes(row.state));
  });
}

export async function newPlanPage(repoDir: string, again: string): Promise<NewPlanPage> {
  const subject = { kind: "new", repoDir, again } as const;
  const terms = await scoutTerms(subject);
  const earlier = (await scoutRows()).filter((row) => row.repoDir === repoDir);
  const request = earlier.find(({ id }) => id === again)?.request;
  return { subject, terms, request, earlier: earlier.slice(0, EARLIER_SHOWN), now: Date.now() };
}

async function scoutRows(): Promise<ScoutRow[]> {
  return (await listScouts()).map(({ id, repo, request, revises, state, createdAt }) => ({
    id,
    repoDir: repo.dir,
    request,
    revises: revises && path.basename(revises.file),
    state,
    createdAt,
  }));
}
