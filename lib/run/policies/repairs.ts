import { usesWorker } from "../../plan/design/subtasks";
import type { CommandResult } from "../../plan/work";
import { sureCulprits, type Blame } from "../blame/verdict";
import { dispatches, nodeCeilingReached, runCeiling } from "../ceilings";
import { workersOf } from "../design/fold-rules";
import type { EventOf } from "../events";
import { nodeRun, runStages, type Run } from "../run";
import type { Stage } from "../stages";

/** Sends a failed check back to those that surely break it, if policy and budget leave room. */
export function nextRepair(
  run: Run,
  stage: Stage,
  failed: CommandResult | undefined,
  blame: Blame | undefined,
): EventOf<"repair.started"> | null {
  const nodes = sureCulprits(blame);
  if (!failed || nodes.length === 0) return null;
  if (repairsUsed(run, stage) >= (run.proposal.settings.repairs ?? 0)) return null;
  // A script would only do the same again.
  if (!nodes.every((id) => stage.nodes.some((node) => node.id === id && usesWorker(node))))
    return null;

  // A repair that cannot finish would trade a failure that a person can read for a ceiling.
  const workers = [...new Set(nodes.flatMap((id) => [id, ...workersOf(run, id)]))];
  const hasRoom =
    !runCeiling(run) &&
    dispatches(run) + workers.length <= (run.proposal.budget.maxDispatches ?? Infinity) &&
    workers.every((id) => !nodeCeilingReached(run, nodeRun(run, id)));
  if (!hasRoom) return null;
  const { command } = failed;
  return { type: "repair.started", stage: stage.key, nodes, command, note: repairNote(failed) };
}

/** The stages of a wave that a gate has cut in two share its repairs. */
function repairsUsed(run: Run, stage: Stage): number {
  const keys = runStages(run)
    .filter((other) => other === stage || (stage.wave !== null && other.wave === stage.wave))
    .map(({ key }) => key);
  return run.repairs.filter((repair) => keys.includes(repair.stage)).length;
}

/** What a worker is told of a check that it breaks, alone or with the changes from `partners`. */
export function repairNote(
  { command, exit, tail }: CommandResult,
  partners: string[] = [],
): string {
  const together =
    partners.length > 0 ? `, together with the change from ${partners.join(" and ")},` : "";
  const output = tail.trimEnd().replace(/^/gm, "    ");
  return `Your change${together} makes the check "${command}" exit with ${exit} on the merged wave. Fix that. Its output ends:\n\n${output}`;
}
