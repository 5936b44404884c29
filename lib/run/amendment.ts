import { candidatesOf } from "../plan/design/subtasks";
import type { Dossier } from "../plan/dossier";
import { asItIs } from "../plan/outcome";
import type { Plan, PlanNode } from "../plan/plan";
import { scopeMatches } from "../plan/scope";
import { canonicalJson } from "../text/canonical-json";
import { latestOutcome } from "./node-run";
import { nodeRun, type Run } from "./run";

type Contract = Dossier["contracts"][number];

/** Compares JSON values, whatever the order of their keys. */
export function sameValue(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

export interface AffectedNode {
  node: string;
  reason: string;
}

/** The nodes that have already worked, and whose work `revised` outdates. */
export function affectedNodes(run: Run, revised: Plan): AffectedNode[] {
  const { plan } = run.proposal;
  const contracts = changedContracts(plan.dossier.contracts, revised.dossier.contracts);
  const before = new Map(plan.nodes.map((node) => [node.id, node]));

  return revised.nodes.flatMap((node) => {
    const old = before.get(node.id);
    const { rewound, state } = nodeRun(run, node.id);
    const worked = [node, ...candidatesOf(node)].some(({ id }) => nodeRun(run, id).attempts.length);
    if (!old || !worked || rewound || state === "skipped") return [];

    const used = contracts.find((contract) => usesContract(run, node, contract));
    const scaffoldChanged =
      node.role === "scaffold" &&
      (contracts.length > 0 || !sameValue(plan.dossier.scaffolds, revised.dossier.scaffolds));
    const instructionsChanged = !sameValue(instructions(old), instructions(node));

    if (scaffoldChanged) return { node: node.id, reason: "the interfaces changed" };
    if (instructionsChanged) return { node: node.id, reason: "its task changed" };
    return used ? { node: node.id, reason: `it uses the contract ${used.name}` } : [];
  });
}

/** The affected nodes, with whatever a person chose differently in an amendment that still waits. */
export function nodesToRerun(run: Run, revised: Plan): string[] {
  const proposedFor = (plan: Plan): string[] => affectedNodes(run, plan).map(({ node }) => node);
  const proposed = proposedFor(revised);
  if (!run.amendment) return proposed;
  const { proposal, rerun: chosen } = run.amendment;
  const earlier = proposedFor(proposal.plan);
  return revised.nodes
    .map(({ id }) => id)
    .filter((id) =>
      (chosen.includes(id) === earlier.includes(id) ? proposed : chosen).includes(id),
    );
}

function instructions({ task, script, outputSchema, acceptance, steps }: PlanNode): unknown {
  return { task, script, outputSchema, acceptance, steps };
}

/** Both versions of each contract that was added, removed or edited. */
function changedContracts(before: Contract[], after: Contract[]): Contract[] {
  const missingFrom = (others: Contract[]) => (contract: Contract) =>
    !others.some((other) => sameValue(contract, other));
  return [...before.filter(missingFrom(after)), ...after.filter(missingFrom(before))];
}

/** Its task names the contract, it owns the contract's file, or a report links the two. */
function usesContract(run: Run, node: PlanNode, { name, location }: Contract): boolean {
  if (mentions(node.task, name)) return true;
  if (location && node.owns.some((scope) => scopeMatches(scope, scope.repo, location))) return true;
  return [...run.nodes].some(([reporter, record]) =>
    asItIs(latestOutcome(record))?.report?.interface_deviations?.some(
      ({ description, affects = [] }) =>
        mentions(description, name) && (reporter === node.id || affects.includes(node.id)),
    ),
  );
}

/** As a whole word, so that `User` is not found in `UserStore`. */
function mentions(text: string, name: string): boolean {
  if (name === "") return false;
  const isWordCharacter = (at: number): boolean => /[\p{L}\p{N}_]/u.test(text[at] ?? "");
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    if (!isWordCharacter(at - 1) && !isWordCharacter(at + name.length)) return true;
  }
  return false;
}
