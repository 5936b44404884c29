// What a plan demands of a merged tree besides its commands: scaffolds that exist, and wiring.
import { syntaxErrorIn } from "../declarations/parse";
import { listFiles, readFileAt } from "../git/repository";
import { languageOf } from "../plan/contracts";
import type { PlanNode } from "../plan/plan";
import { mayWrite, scopeMatches } from "../plan/scope";
import { callersOf, isIntegrationAgent, isWired } from "../plan/wiring";
import type { CommandResult, Heads } from "../plan/work";
import { requirementsFor } from "../run/evidence";
import { headOf, type RunRepo } from "../run/proposal";
import { waveRequirements, type Requirement, type RequirementOf } from "../run/requirements";
import { stageRun, type Run } from "../run/run";
import { upstreamInStage, type Stage } from "../run/stages";
import { mergeSubject } from "../run/subjects";
import { combine } from "./merging";

export function repoNamed(run: Run, name: string): RunRepo {
  return run.proposal.repos.find((repo) => repo.name === name) ?? run.proposal.repos[0];
}

export function verdict({ id, command, repo }: Requirement, fault: string): CommandResult {
  return { id, command, repo, required: true, exit: fault ? 1 : 0, ms: 0, tail: fault };
}

export async function checkWire(
  run: Run,
  asked: RequirementOf<"wire">,
  heads: Heads,
): Promise<CommandResult> {
  const { wire } = asked;
  const { repo, calledFrom, symbol, definedIn } = wire;
  const text = await readFileAt(repoNamed(run, repo), headOf(heads, repo), calledFrom);
  const missing = `${calledFrom} does not use ${symbol}, from ${definedIn}.`;
  const fault =
    text === null ? `${calledFrom} does not exist.` : isWired(wire, text) ? "" : missing;
  return verdict(asked, fault);
}

export async function checkScaffolds(
  run: Run,
  asked: RequirementOf<"scaffolds">,
  heads: Heads,
): Promise<CommandResult> {
  const missing: string[] = [];
  const faults: string[] = [];
  for (const repo of run.proposal.repos) {
    const files = await listFiles(repo, headOf(heads, repo.name));
    for (const scope of asked.scopes.filter((own) => own.repo === repo.name)) {
      const written = files.filter((file) => scopeMatches(scope, repo.name, file));
      if (written.length === 0) missing.push(scope.path);
      for (const file of asked.unbuilt.includes(repo.name) ? written.filter(languageOf) : []) {
        const line = await errorLine(repo, headOf(heads, repo.name), file);
        // What the parser could not read before is beyond it, and no fault of the scaffold's.
        if (line && !(await errorLine(repo, repo.base, file)))
          faults.push(`${file} does not parse, at line ${line}.`);
      }
    }
  }
  if (missing.length > 0) faults.unshift(`The scaffold step did not write ${missing.join(", ")}.`);
  return verdict(asked, [...new Set(faults)].join("\n"));
}

async function errorLine(repo: RunRepo, commit: string, file: string): Promise<number | undefined> {
  return syntaxErrorIn(file, (await readFileAt(repo, commit, file)) ?? "");
}

/** Who can put a failed requirement right; `null` for a command, which takes a search. */
export function answerableFor(run: Run, stage: Stage, failed: CommandResult): PlanNode[] | null {
  const { merge } = stageRun(run, stage);
  const asked = merge && requirementsFor(run, mergeSubject(stage, merge));
  const one = asked?.find(({ id, command }) => id === failed.id && command === failed.command);
  if (one?.kind === "scaffolds") return stage.nodes;
  if (one?.kind === "contracts") {
    const departures = failed.contracts?.standings.flatMap((standing) => standing.departures) ?? [];
    return stage.nodes.filter(({ id }) =>
      departures.some(({ kind, by }) => kind === "broken" && by === id),
    );
  }
  if (one?.kind === "acceptance") return [one.node];
  return one?.kind === "wire" ? callersOf(one.wire, stage.nodes).slice(-1) : null;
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
  const wires = waveRequirements(run.proposal, stage.wave)
    .filter((one) => one.kind === "wire")
    .filter(({ wire }) => mayWrite(node.owns, [], wire.repo, wire.calledFrom));
  const results = await Promise.all(wires.map((wire) => checkWire(run, wire, combined.heads)));
  return results.every(({ exit }) => exit === 0) ? "Everything was already wired." : null;
}
