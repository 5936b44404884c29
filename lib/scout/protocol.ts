import { writeFile } from "node:fs/promises";
import { envFilesToCopy } from "../git/copied-files";
import { hasErrors } from "../plan/finding";
import { createMask, maskValue, type Mask } from "../process/masking";
import { inert } from "../text/inert";
import { scoutBrief, type Returned } from "./briefs";
import { criticise } from "./critic";
import { DRAFT_SCHEMA, judgeDraft, unusableDraft, type Draft } from "./draft";
import { endingOf, type Ending } from "./ending";
import { repositoryFacts } from "./facts";
import { advance, notice, record, scoutFile, type Scout } from "./record";
import { runRound } from "./round";
import { maskDraft, maskFindings } from "./shown";

const MAX_RETURNS = 3;

/** Puts the plan where the person asked for it. Returns why it could not, if so. */
type Deliver = (scout: Scout, text: string) => Promise<string | null>;

/** Where the plan goes, and what is hidden in all that is said about it. */
interface Outlet {
  deliver: Deliver;
  mask: Mask;
}

/** Has the scout draft until its plan is sound or its returns are used, and hands the plan over. */
export async function runScout(
  scout: Scout,
  deliver: Deliver,
  signal: AbortSignal,
): Promise<Ending> {
  const mask = createMask(process.env, await envFilesToCopy(scout.repo.dir, scout.settings.copy));
  const ending = await draftInRounds(scout, { deliver, mask }, signal);
  return { ...ending, reason: ending.reason && mask(ending.reason) };
}

async function draftInRounds(scout: Scout, outlet: Outlet, signal: AbortSignal): Promise<Ending> {
  const { mask } = outlet;
  const facts = await repositoryFacts(scout.repo, scout.options);
  let returned: Returned | undefined;
  for (let returns = 0; ; returns += 1) {
    const brief = scoutBrief(scout, facts, returned);
    const assignment = { role: "scout", brief, answer: { schema: DRAFT_SCHEMA } } as const;
    const { end, result } = await runRound(scout.id, assignment, signal);

    let draft: Draft;
    if (end.kind === "finished") draft = await judgeDraft(scout, result);
    else if (end.kind === "failed" && end.cause === "result") draft = unusableDraft(end.message);
    else return endingOf(scout, end);

    const isSound = !hasErrors(draft.findings);
    const { findings, text, reasons } = draft;
    const judged = {
      findings: maskFindings(findings, mask),
      result: isSound ? "accepted" : "returned",
    } as const;
    await record(scout.id, { type: "round.advanced", facts: judged });
    if (text !== null)
      scout = await keepDraft(scout, { text, reasons: reasons && maskValue(reasons, mask) }, mask);
    if (isSound && text !== null) return handOver(scout, text, draft.unsuitable, outlet, signal);
    if (returns === MAX_RETURNS) return giveUp(scout, outlet);
    returned = { result, findings, returnsLeft: MAX_RETURNS - returns - 1 };
  }
}

/** Keeps a draft in the scout's own folder, so that whatever follows, it was not paid for in vain. */
async function keepDraft(
  { id, revises }: Scout,
  facts: Partial<Scout> & { text: string },
  mask: Mask,
): Promise<Scout> {
  const file = scoutFile(id, "draft.yaml");
  await writeFile(file, facts.text, { mode: 0o600 });
  return advance(id, { ...facts, file, shown: maskDraft({ text: facts.text, revises }, mask) });
}

/** The plan keeps what the scout wrote, and nothing can tell a secret from a word in an env file. */
async function warnOfSecrets(scout: Scout, mask: Mask): Promise<void> {
  const text = scout.text ?? "";
  if (mask(text) === inert(text)) return;
  await notice(
    scout.id,
    "The plan holds a value from an env file or a secret variable. Read it before you commit it.",
  );
}

async function handOver(
  scout: Scout,
  draft: string,
  unsuitable: boolean,
  { deliver, mask }: Outlet,
  signal: AbortSignal,
): Promise<Ending> {
  if (unsuitable && scout.revises) {
    const reason = "With these changes the work would not suit parallel agents.";
    return { state: "not-suitable", reason: `${reason} The plan is as it was.` };
  }
  const text = scout.critic && !unsuitable ? await criticise(scout, draft, signal) : draft;
  await warnOfSecrets(await keepDraft(scout, { text }, mask), mask);
  const problem = await deliver(scout, text);
  if (problem) return { state: "failed", reason: problem };
  return unsuitable
    ? { state: "not-suitable", reason: "This work does not suit parallel agents." }
    : { state: "planned", reason: null };
}

/** A new plan is written with its errors, for the person to mend. One that exists is left alone. */
async function giveUp(scout: Scout, { deliver, mask }: Outlet): Promise<Ending> {
  await warnOfSecrets(scout, mask);
  const problem = scout.text === null || scout.revises ? null : await deliver(scout, scout.text);
  const reason = [
    `After ${MAX_RETURNS} returns, the scout's draft still has errors.`,
    scout.revises && "The plan is as it was.",
    problem,
  ];
  return { state: "invalid", reason: reason.filter(Boolean).join(" ") };
}
