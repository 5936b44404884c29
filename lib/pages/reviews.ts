import path from "node:path";
import type { Draft } from "../draft/proposal";
import { runbookFor } from "../draft/runbook";
import { workflowPlan } from "../formats/design/workflow";
import type { Reading } from "../formats/read-plan";
import { hasErrors } from "../plan/finding";
import { type Run } from "../run/run";
import { questionsAtApproval, questionsOf } from "../view/design/gate-questions";
import { phaseOverlay, recordedOverlay, workflowCaption } from "../view/recorded-overlay";
import type { Review } from "../view/review";
import { approvalOverlay, runOverlay } from "../view/run-overlay";
import { contractsOfRun, plannedContracts } from "./contracts";
import { proposalBesideOthers } from "./other-runs";
import { sceneOf } from "./scenes";
import { stepViews } from "./steps";
import { termsOf } from "./terms";

/** A file by its path in the repository, or by its bare name if it lies elsewhere. */
export function fileLabel(repoDir: string, file: string): string {
  return file.startsWith(repoDir + path.sep) ? path.relative(repoDir, file) : path.basename(file);
}

/** The review of a plan by itself, outside any repository. */
export async function reviewReading(
  file: string,
  { plan, findings, overlay }: Reading,
  approvable = false,
): Promise<Review> {
  const workflow = overlay?.workflow;
  const statusOf =
    workflow && plan?.viewOnly
      ? phaseOverlay(workflow)
      : approvable
        ? approvalOverlay
        : recordedOverlay(overlay);
  return {
    file,
    plan,
    findings,
    scene: plan?.nodes.length ? await sceneOf(plan, findings, statusOf) : null,
    workflow: workflow
      ? {
          caption: workflowCaption(workflow),
          errors: workflow.errors,
          scene: plan?.viewOnly
            ? null
            : await sceneOf(workflowPlan(workflow), [], phaseOverlay(workflow)),
        }
      : null,
    probed: Object.entries(overlay?.toolchains ?? {}),
    budget: plan?.budget ?? {},
    terms: null,
    obstacle: null,
    runbook: plan && !hasErrors(findings) ? runbookFor(plan) : undefined,
  };
}

/** Unless it is `approvable`, the graph shows what the file records, and no gate that waits. */
export async function reviewDraft(
  repoDir: string,
  draft: Draft,
  approvable = draft.proposal !== null,
): Promise<Review> {
  const { source, reading, budget, proposal, needs } = draft;
  const review = await reviewReading(fileLabel(repoDir, source.file), reading, approvable);
  const steps = proposal ? stepViews(repoDir, proposal.plan) : undefined;
  const obstacle = needs?.fact ?? draft.obstacle;
  const questions = proposal ? questionsAtApproval(proposal.plan) : undefined;
  const terms = proposal && termsOf(proposal);
  const contracts = reading.plan ? await plannedContracts(reading.plan) : undefined;
  return { ...review, budget: budget ?? {}, terms, obstacle, steps, questions, contracts };
}

/** With `live`, the graph also shows how far the run has come. */
export async function reviewRun(run: Run, live: boolean): Promise<Review> {
  const proposal = await proposalBesideOthers(run);
  const { plan, warnings, budget, repos, source } = proposal;
  const statusOf = live ? (run.amendment ? approvalOverlay : runOverlay(run)) : () => ({});
  return {
    file: fileLabel(repos[0].dir, source.file),
    plan,
    findings: warnings,
    scene: await sceneOf(plan, warnings, statusOf),
    workflow: null,
    probed: [],
    budget,
    terms: termsOf(proposal),
    obstacle: null,
    steps: stepViews(repos[0].dir, plan),
    questions: questionsOf(run),
    runbook: runbookFor(plan),
    contracts: await contractsOfRun(run),
  };
}
