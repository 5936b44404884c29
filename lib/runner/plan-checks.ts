// What a plan demands of a merged tree besides its commands: scaffolds that exist, and wiring.
import { listFiles, readFileAt } from "../git/repository";
import type { PlanNode } from "../plan/plan";
import { mayWrite, scopeMatches } from "../plan/scope";
import {
  callersOf,
  describeWire,
  isIntegrationAgent,
  isWired,
  wiresDue,
  type Wire,
} from "../plan/wiring";
import type { CommandResult, Heads } from "../plan/work";
import { headOf, type RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import { upstreamInStage, type Stage } from "../run/stages";
import { combine } from "./merging";

const SCAFFOLDS = "scaffolds";
const wireId = (wire: Wire): string => `wiring: ${describeWire(wire)}`;

function repoNamed(run: Run, name: string): RunRepo {
  return run.proposal.repos.find((repo) => repo.name === name) ?? run.proposal.repos[0];
}

function verdict(id: string, repo: string, fault: string): CommandResult {
  return { id, command: id, repo, required: true, exit: fault ? 1 : 0, ms: 0, tail: fault };
}

async function checkWire(run: Run, wire: Wire, heads: Heads): Promise<CommandResult> {
  const { repo, calledFrom, symbol, definedIn } = wire;
  const text = await readFileAt(repoNamed(run, repo), headOf(heads, repo), calledFrom);
  const missing = `${calledFrom} does not use ${symbol}, from ${definedIn}.`;
  const fault =
    text === null ? `${calledFrom} does not exist.` : isWired(wire, text) ? "" : missing;
  return verdict(wireId(wire), repo, fault);
}

async function checkScaffolds(run: Run, stage: Stage, heads: Heads): Promise<CommandResult[]> {
  const scopes = stage.nodes
    .flatMap(({ owns }) => owns)
    .filter(({ action }) => action !== "delete");
  const missing: string[] = [];
  for (const repo of run.proposal.repos) {
    const files = await listFiles(repo, headOf(heads, repo.name));
    for (const scope of scopes.filter((own) => own.repo === repo.name)) {
      if (!files.some((file) => scopeMatches(scope, repo.name, file))) missing.push(scope.path);
    }
  }
  const fault = `The scaffold step did not write ${missing.join(", ")}.`;
  return missing.length === 0 ? [] : [verdict(SCAFFOLDS, run.proposal.repos[0].name, fault)];
}

export async function checkPlanDemands(
  run: Run,
  stage: Stage,
  heads: Heads,
): Promise<CommandResult[]> {
  if (stage.wave === null || !stage.checked) return [];
  if (stage.wave === 0) return checkScaffolds(run, stage, heads);
  return Promise.all(
    wiresDue(run.proposal.plan, stage.wave).map((wire) => checkWire(run, wire, heads)),
  );
}

/** Who can put a failed demand right; `null` for any other check. */
export function answerableFor(run: Run, stage: Stage, failed: CommandResult): PlanNode[] | null {
  if (failed.id === SCAFFOLDS && stage.wave === 0) return stage.nodes;
  const wire = run.proposal.plan.wiring.find((candidate) => wireId(candidate) === failed.id);
  return wire ? callersOf(wire, stage.nodes).slice(-1) : null;
}

/** Why an integration agent need not be paid for, if its wave left no gap that it could close. */
export async function reasonToSkipIntegration(
  run: Run,
  stage: Stage,
  node: PlanNode,
): Promise<string | null> {
  if (!isIntegrationAgent(node)) return null;
  const combined = await combine(run, stage, upstreamInStage(stage, node));
  if ("conflict" in combined) return "Its wave does not merge.";
  const wires = wiresDue(run.proposal.plan, stage.wave ?? 0).filter(({ repo, calledFrom }) =>
    mayWrite(node.owns, [], repo, calledFrom),
  );
  const results = await Promise.all(wires.map((wire) => checkWire(run, wire, combined.heads)));
  return results.every(({ exit }) => exit === 0) ? "Everything was already wired." : null;
}
