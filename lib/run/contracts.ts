// What a run's evidence says of its contracts.
import { contractsOf, type Contract, type Departure } from "../plan/contracts";
import type { CommandResult, Heads } from "../plan/work";
import { candidateSubject } from "./additions/addition";
import { stillToPass } from "./evidence";
import { runStages, stageRun, type Run } from "./run";

/** The newest comparison, whether or not its trees became the result. */
export function latestComparison(run: Run): Comparison | undefined {
  const refused = run.landingRefusal?.results;
  const added = run.additions.candidate && stillToPass(run, candidateSubject(run)).results;
  const merges = runStages(run).map((stage) => stageRun(run, stage).merge?.results);
  return [...merges, refused, added].flatMap((results) => comparisonIn(results) ?? []).at(-1);
}

export type Comparison = CommandResult & Required<Pick<CommandResult, "contracts">>;

export function comparisonIn(results: CommandResult[] | null | undefined): Comparison | undefined {
  return results?.find((result): result is Comparison => !!result.contracts);
}

/** A declaration that is not as approved, with every contract and scaffold that gives it. */
export interface Changed extends Departure {
  /** Its name, with its file where two have that name. */
  label: string;
  contracts: Contract[];
  heads: Heads;
}

export function changedDeclarations(run: Run, comparison: Comparison | undefined): Changed[] {
  const { standings = [], heads = {} } = comparison?.contracts ?? {};
  const all = contractsOf(run.proposal.plan);
  const found = new Map<string, Changed>();
  for (const { kind, index, name, departures } of standings) {
    const contract = all.find((one) => one.kind === kind && one.index === index);
    if (contract?.name !== name) continue;
    for (const departure of departures) {
      const key = JSON.stringify([contract.repo, departure.path, departure.name, departure.actual]);
      const known = found.get(key);
      const gravest = known && (known.kind === "broken" || departure.kind !== "broken");
      const contracts = [...new Set([...(known?.contracts ?? []), contract])];
      found.set(key, { ...(gravest ? known : departure), label: departure.name, contracts, heads });
    }
  }
  return [...found.values()].map((one, _, others) =>
    others.some(({ name, path }) => name === one.name && path !== one.path)
      ? { ...one, label: `${one.path}:${one.name}` }
      : one,
  );
}
