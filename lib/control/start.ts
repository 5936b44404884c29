import { randomBytes } from "node:crypto";
import { ceilingsIn } from "../draft/budget";
import { layered, readConfig, withEnvironment } from "../draft/config";
import { readPlanFile } from "../draft/plan-file";
import { draftProposal, requireProposal, type Draft } from "../draft/proposal";
import { currentRepoName, nameBranches, requireRepository } from "../draft/repos";
import { sameValue } from "../run/amendment";
import type { Proposal } from "../run/proposal";
import { latestProposal, type Run } from "../run/run";
import { schedule, type RunState } from "../run/scheduler";
import type { Options } from "../settings/settings";
import { createRun } from "../store/run-log";
import { listRunsHere, loadRun } from "../store/runs";
import { recordDecision, type Decider } from "./record-decision";

const FINISHED: RunState[] = ["rejected", "ended", "landed"];
const RESUMABLE: RunState[] = ["stopped", "interrupted", "blocked"];

/** What running the plan in `file` would mean in the repository around `cwd`. Stores nothing. */
export async function draftPlanFile(cwd: string, file: string, given: Options): Promise<Draft> {
  const repo = await requireRepository(cwd);
  const config = await readConfig(repo.dir);
  const flags = withEnvironment(given);
  const budget = ceilingsIn(layered(config, flags));
  const { source, reading } = readPlanFile(file, {
    budget,
    currentRepo: currentRepoName(repo, layered(config, flags)),
  });
  return draftProposal({ repo, source, reading, config, flags });
}

/** Stores a run that awaits approval. */
export async function proposeRun(proposal: Proposal, by: Decider["by"]): Promise<Run> {
  const words = proposal.plan.name
    .normalize("NFKD")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["run"];
  const slug = words.join("-").slice(0, 40).replace(/-$/, "");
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
  const latest = runs.find(({ planFile }) => planFile === file);
  return latest && !FINISHED.includes(latest.state) ? loadRun(latest.id) : null;
}

export interface Started {
  run: Run;

  /** What the person should know about a run that was picked up. */
  notice?: string;
}

/** Creates a run, or picks up the plan's unfinished one. Never passes a gate. */
export async function startRun(
  cwd: string,
  file: string,
  { flags, fresh }: { flags: Options; fresh: boolean },
): Promise<Started> {
  const draft = await draftPlanFile(cwd, file, flags);
  const known = fresh ? null : await findUnfinishedRun(cwd, draft.source.file);
  if (!known) return { run: await proposeRun(requireProposal(draft), "cli") };

  const frozen = latestProposal(known);
  const edited = frozen.source.text !== draft.source.text;
  const differs = edited || !sameValue(layered(frozen.flags, flags), layered(frozen.flags, {}));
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
