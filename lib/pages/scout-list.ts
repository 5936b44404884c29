import path from "node:path";
import type { ScoutState } from "../scout/record";
import { findScout, listScouts } from "../scout/scouts";
import { loadRun } from "../store/runs";
import { parallelUrl } from "../view/urls";
import { scoutForm, type ScoutForm, type ScoutSubject } from "./scout-request";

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
  form: ScoutForm;
  /** The plan, when it is a revision that is asked again. */
  revises: string | null;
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

export async function newPlanPage(repoDir: string, again: string, from = ""): Promise<NewPlanPage> {
  const { revises, request = "", critic = false, material } = (await findScout(again)) ?? {};
  const subject: ScoutSubject = revises?.run
    ? { kind: "run", id: revises.run.id, revision: (await loadRun(revises.run.id)).revision }
    : revises
      ? { kind: "file", repoDir, file: revises.file }
      : { kind: "new", repoDir, again, from: from || material?.name };
  const rows = (await scoutRows()).filter((row) => row.repoDir === repoDir);
  return {
    subject,
    form: { ...(await scoutForm(subject)), earlier: { request, critic } },
    revises: revises ? path.basename(revises.file) : null,
    earlier: rows.slice(0, EARLIER_SHOWN),
    now: Date.now(),
  };
}

/** The list that a run was made from, for the scout to start from. */
export async function listOfRun(id: string): Promise<{ url: string }> {
  const { repos, source } = (await loadRun(id)).proposal;
  return {
    url: parallelUrl({ repo: repos[0].dir, from: path.relative(repos[0].dir, source.file) }),
  };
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
