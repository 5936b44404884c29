import { hasErrors } from "../plan/finding";
import { scoutBrief, type Returned } from "./briefs";
import { criticise } from "./critic";
import { deliver, keepDraft } from "./deliver";
import { DRAFT_SCHEMA, judgeDraft, unusableDraft, type Draft } from "./draft";
import { endingOf, type Ending } from "./ending";
import { repositoryFacts } from "./facts";
import type { Scout } from "./record";
import { runRound } from "./round";

const MAX_RETURNS = 3;

/** Has the scout draft until its plan is sound or its returns are used, and hands the plan over. */
export async function runScout(scout: Scout, signal: AbortSignal): Promise<Ending> {
  const facts = await repositoryFacts(scout.repo, scout.options);
  let returned: Returned | undefined;
  for (let returns = 0; ; returns += 1) {
    const brief = scoutBrief(scout, facts, returned);
    const assignment = { role: "scout", brief, resultSchema: DRAFT_SCHEMA } as const;
    const { round, end, result } = await runRound(scout, assignment, signal);

    let draft: Draft;
    if (end.kind === "finished") draft = await judgeDraft(scout, result);
    else if (end.kind === "failed" && end.cause === "result") draft = unusableDraft(end.message);
    else return endingOf(scout, end);

    const isSound = !hasErrors(draft.findings);
    if (round) {
      round.findings = draft.findings;
      round.result = isSound ? "accepted" : "returned";
    }
    if (draft.text !== null) {
      scout.reasons = draft.reasons;
      await keepDraft(scout, draft.text);
    }
    if (isSound && draft.text !== null)
      return handOver(scout, draft.text, draft.unsuitable, signal);
    if (returns === MAX_RETURNS) return giveUp(scout);
    returned = { result, findings: draft.findings, returnsLeft: MAX_RETURNS - returns - 1 };
  }
}

async function handOver(
  scout: Scout,
  draft: string,
  unsuitable: boolean,
  signal: AbortSignal,
): Promise<Ending> {
  const text = scout.critic && !unsuitable ? await criticise(scout, draft, signal) : draft;
  await keepDraft(scout, text);
  const problem = await deliver(scout, text);
  if (problem) return { state: "failed", reason: problem };
  return unsuitable
    ? { state: "not-suitable", reason: "This work does not suit parallel agents." }
    : { state: "planned", reason: null };
}

/** A new plan is written with its errors, for the person to mend. One that exists is left alone. */
async function giveUp(scout: Scout): Promise<Ending> {
  const problem = scout.text === null || scout.revises ? null : await deliver(scout, scout.text);
  const reason = [
    `After ${MAX_RETURNS} returns, the scout's draft still has errors.`,
    scout.revises && "The plan is as it was.",
    problem,
  ];
  return { state: "invalid", reason: reason.filter(Boolean).join(" ") };
}
