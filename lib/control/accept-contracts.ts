// An amendment that makes the plan say what the tree has, and has those who use it run again.
import { wordOf } from "../declarations/declaration";
import { usesAny } from "../declarations/parse";
import { rewritten } from "../declarations/rewrite";
import { treeReader, type TreeReader } from "../declarations/tree";
import { applyEdits, type PlanEdit } from "../formats/edit/plan-edit";
import { contractsOf } from "../plan/contracts";
import type { Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import { affectedNodes } from "../run/amendment";
import { changedDeclarations, latestComparison, type Changed } from "../run/contracts";
import { headOf } from "../run/proposal";
import { repoOf, latestProposal, nodeRun, type Run } from "../run/run";

export interface Acceptance {
  text: string;
  rerunUnder(revised: Plan): Promise<string[]>;
}

export async function acceptDeclarations(run: Run, labels: string[]): Promise<Acceptance> {
  const accepted = chosen(run, labels);
  const read = treeReader();
  const { plan, source } = latestProposal(run);
  const edits: PlanEdit[] = [];
  for (const old of new Set(accepted.flatMap(({ contracts }) => contracts))) {
    const { kind, index, name, repo } = old;
    const own = accepted.filter(({ contracts }) => contracts.includes(old));
    const names = own.map((one) => one.name);
    const contract = contractsOf(plan).find((one) => one.kind === kind && one.index === index);
    const tree = await read(repoOf(run, repo), headOf(own[0]?.heads ?? run.heads, repo));
    const text = contract?.name === name ? await rewritten(contract, names, tree) : null;
    if (text === null)
      throw new UserError(
        `${names.join(", ")} cannot be rewritten in ${name}. Amend that yourself.`,
      );
    edits.push(
      kind === "scaffold" ? { kind, index, text } : { kind, index, field: "definition", text },
    );
  }
  return {
    text: applyEdits(source.text, edits),
    rerunUnder: (revised) => nodesToRerun(run, revised, accepted, read),
  };
}

function chosen(run: Run, labels: string[]): Changed[] {
  const all = changedDeclarations(run, latestComparison(run)).filter(
    ({ kind }) => kind !== "unreadable",
  );
  const unknown = labels.find((label) => !all.some((one) => one.label === label));
  if (unknown === undefined) return all.filter(({ label }) => labels.includes(label));
  const known = [...new Set(all.map(({ label }) => label))].join(", ");
  const others = known ? `These do: ${known}.` : "None does.";
  throw new UserError(`No declaration named ${unknown} differs from the plan. ${others}`);
}

async function nodesToRerun(
  run: Run,
  revised: Plan,
  accepted: Changed[],
  read: TreeReader,
): Promise<string[]> {
  const { nodes } = run.proposal.plan;
  const briefed = affectedNodes(run, revised).map(({ node }) => node);
  const scaffold = nodes.find(({ role }) => role === "scaffold")?.id;
  const again = new Set(run.amendment?.rerun);
  for (const { name, by, contracts } of accepted) {
    const users = [];
    for (const node of nodes.filter(({ id }) => id !== by && id !== scaffold)) {
      if (briefed.includes(node.id) || (await uses(run, node.id, wordOf(name), read)))
        users.push(node);
    }
    users.forEach(({ id }) => again.add(id));
    // An earlier wave cannot build on a change that comes after it, so the change moves up.
    const wave = nodes.find(({ id }) => id === by)?.wave ?? 0;
    if (by && users.some((user) => (user.wave ?? 0) < wave)) {
      again.add(by);
      const isScaffolded = ({ path }: { path: string }): boolean =>
        revised.dossier.scaffolds.some((one) => one.path === path);
      if (scaffold && contracts.some(isScaffolded)) again.add(scaffold);
    }
  }
  return revised.nodes.map(({ id }) => id).filter((id) => again.has(id));
}

/** Whether a file that the node changed has the name in its code. */
async function uses(run: Run, id: string, word: string, read: TreeReader): Promise<boolean> {
  const { state, work } = nodeRun(run, id);
  for (const { repo, commit, changes } of state === "skipped" ? [] : work) {
    const tree = await read(repoOf(run, repo), commit);
    for (const { path } of changes) {
      const text = await tree.text(path);
      if (text?.includes(word) && (await usesAny(path, text, [word]))) return true;
    }
  }
  return false;
}
