import { randomBytes } from "node:crypto";
import { layered } from "../draft/config";
import { draftOf, runOfPlan, surroundingsOf, type PlanDraft } from "../draft/draft";
import { requireProposal } from "../draft/proposal";
import { optionsFrom } from "../draft/ranking";
import { nameBranches } from "../draft/repos";
import { sameValue } from "../run/amendment";
import type { Proposal } from "../run/proposal";
import { latestProposal, type Run } from "../run/run";
import { schedule, type RunState } from "../run/scheduler";
import type { Options } from "../settings/settings";
import { createRun } from "../store/run-log";
import { listRunsHere, loadRun } from "../store/runs";
import { slugOf } from "../text/slug";
import { recordDecision, type Decider } from "./record-decision";

export const FINISHED: RunState[] = ["ended", "landed"];
const RESUMABLE: RunState[] = ["stopped", "interrupted", "blocked"];

/** What running the plan in `file` would mean in the repository around `cwd`. Stores nothing. */
export async function draftPlanFile(
  cwd: string,
  file: string,
  flags: Options,
  fresh = false,
): Promise<PlanDraft> {
  return draftOf(await surroundingsOf(cwd), file, { flags, fresh });
}

/** Stores a run that awaits approval. */
export async function proposeRun(proposal: Proposal, by: Decider["by"]): Promise<Run> {
  const slug = slugOf(proposal.plan.name, 40).replace(/-$/, "") || "run";
  for (;;) {
    const id = `${slug}-${randomBytes(2).toString("hex")}`;
    const event = { type: "run.created", proposal: await nameBranches(proposal, id) } as const;
    const run = await createRun(id, { by, event });
    if (run) return run;
  }
}

/** The newest run of this plan file that has neither landed nor been given up. */
export async function findUnfinishedRun(cwd: string, file: string): Promise<Run | null> {
  const { runs } = await listRunsHere(cwd);
  const latest = runOfPlan(runs, file);
  return latest && !FINISHED.includes(latest.state) ? loadRun(latest.id) : null;
}

export interface Started {
  run: Run;
  /** What the person had chosen for this plan, and the new run uses. */
  choices?: Options;
  /** What the plan's review had filled in, and the new run uses. */
  detected?: Options;
  /** What the person should know about a run that was picked up. */
  notice?: string;
}

/** Creates a run, or picks up the plan's unfinished one. Never passes a gate. */
export async function startRun(
  cwd: string,
  file: string,
  { flags, fresh }: { flags: Options; fresh: boolean },
): Promise<Started> {
  const draft = await draftPlanFile(cwd, file, flags, fresh);
  const known = fresh ? null : await findUnfinishedRun(cwd, draft.source.file);
  const choices = optionsFrom(draft.ranked, "choice");
  if (!known) {
    const detected = optionsFrom(draft.ranked, "detected");
    return { run: await proposeRun(requireProposal(draft), "cli"), choices, detected };
  }

  const frozen = latestProposal(known);
  const edited = frozen.source.text !== draft.source.text;
  const asked = [choices, flags].reduce(layered, frozen.flags);
  const differs = edited || !sameValue(settled(asked), settled(frozen.flags));
  const notice = differs
    ? `Picked up ${known.id}, which keeps the plan and flags that it was created with. To change ` +
      `them, use "wavegate amend ${known.id}${edited ? ` ${file}` : ""}", or start anew with --fresh.`
    : `Picked up ${known.id}. To start anew, use --fresh.`;
  const { state } = schedule(known);
  if (!RESUMABLE.includes(state)) return { run: known, notice };
  return {
    run: await recordDecision(known.id, { kind: "resume" }, { by: "cli" }),
    notice,
  };
}

/** Folders add up, so naming one again changes nothing. */
function settled(flags: Options): Options {
  return { ...layered(flags, {}), repo: [...new Set(flags.repo)] };
}
