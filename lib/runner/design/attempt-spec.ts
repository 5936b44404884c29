// What sets the attempts of a design apart from a builder's: its scripts, schemas and subtasks.
import { failed, FINISHED } from "../../attempt/commands";
import { afresh, type AttemptSpec } from "../../attempt/spec";
import { REFEREE_SCHEMA } from "../../briefs/design";
import { git } from "../../git/git";
import { acceptanceOf } from "../../plan/design/acceptance";
import { stepOf } from "../../plan/design/authored-step";
import { expandPlaceholders } from "../../plan/design/placeholders";
import { declaredPart, mergeResult, withoutGitFacts } from "../../plan/design/result-schema";
import { candidatesOf, dutyOf, servedId } from "../../plan/design/subtasks";
import { asItIs } from "../../plan/outcome";
import type { PlanNode, Script } from "../../plan/plan";
import { passingCandidates } from "../../run/design/swarm";
import { unacceptedOutcome } from "../../run/node-progress";
import { describeProblem } from "../../run/node-run";
import { headOf } from "../../run/proposal";
import { headsBefore, nodeRun, type Run } from "../../run/run";
import { keepsChanges, type Stage } from "../../run/stages";
import { forAuthor, forExecution, forVerification, type Answer } from "./steps";

/** Makes `plain` the attempt that `node` needs, or answers for the node at once. */
export async function designAttempt(
  run: Run,
  stage: Stage,
  node: PlanNode,
  plain: AttemptSpec,
): Promise<AttemptSpec | Answer> {
  const head = headOf(headsBefore(run, stage));
  const { script, outputSchema: schema } = node;
  if (!schema) return plain;

  const spec: AttemptSpec = {
    ...plain,
    conditions: run.proposal.plan.nodes.flatMap(({ when }) =>
      when?.node === servedId(node) ? when : [],
    ),
    setup: node.setup,
    acceptance: acceptanceOf(node),
    throwaway: !keepsChanges(node),
    exported: node.where === "scratch",
    branch: { name: run.proposal.repos[0].branch, head },
    env: { WAVEGATE_NODE: servedId(node), WAVEGATE_CANDIDATE: candidateNumber(node) },
  };
  const step = stepOf(node);
  if (step && dutyOf(node) === "author") return forAuthor(run, step, spec);
  if (step && dutyOf(node) === "verification") return forVerification(run, step, spec);
  if (node.swarm) return forReferee(run, node, spec);
  if (node.role === "smoke" && node.kind === "agent") {
    return { ...spec, task: { kind: "smoke", steps: node.steps ?? [], schema } };
  }

  if (script?.builtIn === "preflight") return preflight(run, node, head);
  if (script?.builtIn === "merge") return { end: FINISHED, result: mergeResult(schema, head) };
  if (script) {
    const expanded = expand(run, script, head);
    if ("problem" in expanded) return { end: failed("script", expanded.problem) };
    const task = { kind: "script", script: { ...script, ...expanded }, schema } as const;
    const scripted = { ...afresh(spec), task };
    return step ? forExecution(run, step, scripted) : scripted;
  }

  const record = nodeRun(run, node.id);
  if (record.attempts.at(-1)?.workerless) {
    return { ...spec, task: { kind: "accept", result: asItIs(unacceptedOutcome(record))?.result } };
  }
  if (node.where !== "worktree") return { ...spec, answer: { schema } };
  const facts = declaredPart(schema, { branch: spec.ref, baseSha: spec.repos[0]?.start });
  return { ...spec, answer: { schema: withoutGitFacts(schema), facts } };
}

function candidateNumber(node: PlanNode): string {
  return dutyOf(node) === "candidate" ? node.id.slice(servedId(node).length + 1) : "";
}

function forReferee(run: Run, swarm: PlanNode, spec: AttemptSpec): AttemptSpec | Answer {
  if (passingCandidates(run, swarm).length === 0) {
    const faults = candidatesOf(swarm).map(({ id }) => describeProblem(id, nodeRun(run, id)));
    return { end: failed("swarm", ["No candidate passed.", ...faults].join(" ")) };
  }
  return {
    ...afresh(spec),
    owns: [],
    granted: [],
    setup: [],
    acceptance: [],
    answer: { schema: REFEREE_SCHEMA, informative: true },
  };
}

function expand(run: Run, script: Script, head: string): ReturnType<typeof expandPlaceholders> {
  const { plan, repos } = run.proposal;
  const values = {
    name: plan.name,
    runId: plan.label,
    integration: repos[0].branch,
    target: repos[0].baseBranch ?? repos[0].base,
    base: head,
  };
  return expandPlaceholders(script.command, new Map(Object.entries(values)));
}

/** The run works from a commit, so the state of the user's checkout is only worth telling. */
async function preflight(run: Run, node: PlanNode, head: string): Promise<Answer> {
  const { dir: cwd, gitDir } = run.proposal.repos[0];
  const [changes, ownGitDir] = await Promise.all([
    git(["status", "--porcelain", "--untracked-files=no"], { cwd }),
    git(["rev-parse", "--path-format=absolute", "--git-dir"], { cwd }),
  ]);
  const dirty = changes !== "";
  const facts = { linkedWorktree: ownGitDir !== gitDir, dirty, head, python: "not used" };
  return {
    end: FINISHED,
    result: declaredPart(node.outputSchema, facts),
    notes: dirty ? ["Your checkout has uncommitted changes, which the run does not see."] : [],
  };
}
