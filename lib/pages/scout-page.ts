import path from "node:path";
import { admitPlanPath } from "../control/plans";
import { spentByScout, type Round, type Scout } from "../scout/record";
import { findScout, roundTail } from "../scout/scouts";
import { shownDraft } from "../scout/shown";
import type { Reasons } from "../scout/suitability";
import { summariseScout, type ScoutSummary } from "../scout/summary";
import { hashOf } from "../text/hash";
import { formatCount, formatDuration, formatUsd } from "../view/format";
import { conversationOf, type Turn } from "../view/gate/conversation";
import { meter, type MeterView } from "../view/meter";
import { newPlanUrl, planUrl, runUrl } from "../view/urls";
import { fileLabel } from "./reviews";
import { scoutTermsOf, type ScoutTerms } from "./scout-request";

export interface RoundView extends Round {
  title: string;
  turns: Turn[];
  /** The start of its transcript is left out. */
  cut: boolean;
}

export interface ScoutPage extends Omit<ScoutSummary, "rounds"> {
  request: string;
  repoDir: string;
  /** The plan's name for people, once there is one. */
  label: string | null;
  terms: ScoutTerms;
  meters: MeterView[];
  rounds: RoundView[];
  reasons: Reasons | null;
  /** Present for a revision. `patch` is absent until there is a draft. */
  revision: { patch?: string | null } | null;
  /** Where the plan can be reviewed, if anywhere. */
  reviewUrl: string | null;
  againUrl: string;
  fromList: boolean;
  stamp: string;
}

/** Changes whenever the page would: a working scout records its time every two seconds. */
export async function scoutStamp(id: string): Promise<string> {
  return stampOf(await findScout(id));
}

function stampOf(scout: Scout | null): string {
  return hashOf(JSON.stringify(scout));
}

export async function scoutPage(id: string): Promise<ScoutPage | null> {
  const scout = await findScout(id);
  if (!scout) return null;
  const { request, repo, revises } = scout;
  const summary = summariseScout(scout);
  const file = revises?.file ?? summary.file;
  return {
    ...summary,
    request,
    repoDir: repo.dir,
    label: file && fileLabel(repo.dir, file),
    terms: scoutTermsOf(scout),
    meters: metersOf(scout),
    rounds: await Promise.all(summary.rounds.map((round, index) => roundView(id, round, index))),
    reasons: scout.reasons ?? null,
    revision: revises && { patch: shownDraft(scout).patch },
    reviewUrl: await reviewUrl(scout, file),
    againUrl: newPlanUrl(repo.dir, id),
    fromList: scout.material?.kind === "list",
    stamp: stampOf(scout),
  };
}

/** A plan that was written outside the repository, or has since been removed, has no page. */
async function reviewUrl(
  { repo, revises, run }: Scout,
  file: string | null,
): Promise<string | null> {
  const id = run ?? revises?.run?.id;
  if (id) return runUrl(id);
  const real = file && (await admitPlanPath(repo.dir, file).catch(() => null));
  return real && planUrl(repo.dir, path.relative(repo.dir, real));
}

async function roundView(id: string, round: Round, index: number): Promise<RoundView> {
  const { entries, cut } = await roundTail(id, index);
  const title = round.role === "critic" ? "Critic" : `Draft ${index + 1}`;
  return { ...round, title, turns: conversationOf(entries), cut };
}

function metersOf(scout: Scout): MeterView[] {
  const { maxCalls, maxMinutes, maxUsd, maxTokens } = scout.budget;
  const { calls, ms, usd, tokens } = spentByScout(scout);
  return [
    meter("Tool calls", calls, maxCalls, formatCount),
    meter("Time", ms, maxMinutes * 60_000, formatDuration),
    meter("Cost", usd, maxUsd, formatUsd),
    meter("Tokens", tokens, maxTokens, formatCount),
  ];
}
