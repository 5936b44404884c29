import { readPlan } from "../formats/read-plan";
import type { Usage } from "../plan/budget";
import type { Dossier } from "../plan/dossier";
import type { Finding } from "../plan/finding";
import { wavesOf } from "../plan/waves";
import { maskValue } from "../process/masking";
import { scoutFile, spentByScout, type Round, type Scout, type ScoutState } from "./record";
import { maskOf, shownFindings } from "./shown";

/** What `--json` prints for a scout, and what its page shows. Keys are only ever added. */
export interface ScoutSummary extends Usage {
  scout: string;
  state: ScoutState;
  reason: string | null;
  /** The plan, once it is where the person asked for it. */
  file: string | null;
  /** The last draft, when it is not. */
  draft: string | null;
  title: string | null;
  verdict: NonNullable<Dossier["verdict"]> | null;
  assessment: string | null;
  critic: NonNullable<Dossier["critic"]> | null;
  waves: string[][];
  findings: Finding[];
  rounds: Round[];
  /** What the scout or the critic changed in its worktree. */
  discarded: string[];
  notices: string[];
  run: string | null;
}

export function summariseScout(scout: Scout): ScoutSummary {
  const { id, state, reason, notices, run } = scout;
  const mask = maskOf(scout);
  const rounds = scout.rounds.map((one) => ({
    ...one,
    findings: shownFindings(one.findings, mask),
  }));
  const plan = scout.text === null ? null : readPlan(scout.text).plan;
  const isDraft = scout.file === scoutFile(id, "draft.yaml");
  const judged = rounds.findLast(
    ({ role, result }) => role === "scout" && (result === "accepted" || result === "returned"),
  );
  return {
    scout: id,
    state,
    reason,
    file: isDraft ? null : scout.file,
    draft: isDraft ? scout.file : null,
    title: maskValue(plan?.title ?? null, mask),
    verdict: plan?.dossier.verdict ?? null,
    assessment: maskValue(plan?.dossier.suitability ?? null, mask),
    critic: maskValue(plan?.dossier.critic ?? null, mask),
    waves: plan ? wavesOf(plan) : [],
    findings: judged?.findings ?? [],
    rounds,
    discarded: [...new Set(rounds.flatMap(({ discarded }) => discarded))],
    notices,
    run,
    ...spentByScout(scout),
  };
}
