// The checks that read declarations: frozen contracts, and names that two workers add to a package.
import { clashesIn } from "../declarations/clashes";
import { standingsOf, type History } from "../declarations/standing";
import { treeReader } from "../declarations/tree";
import { contractsOf, type Departure } from "../plan/contracts";
import type { CommandResult, Heads, Work } from "../plan/work";
import type { Subject } from "../run/evidence";
import { headOf } from "../run/proposal";
import type { RequirementOf } from "../run/requirements";
import { hasPassedChecks, runStages, stageRun, startOf, type Run } from "../run/run";
import { describeStanding } from "../view/contracts";
import { repoNamed, verdict } from "./plan-checks";

/** Each repository's history up to `heads`, with the changes of `work`. */
function histories(
  run: Run,
  heads: Heads,
  work: Iterable<[string, Work[]]>,
): (repo: string) => History {
  const read = treeReader();
  const merges = runStages(run).map((stage) => stageRun(run, stage).merge);
  const accepted = [
    startOf(run),
    ...merges.flatMap((one) => (one && hasPassedChecks(one) ? one : [])),
  ];
  return (name) => {
    const at = (commit: string) => () => read(repoNamed(run, name), commit);
    return {
      now: at(headOf(heads, name)),
      earlier: accepted.map((one) => at(headOf(one.heads, name))),
      changes: [...work].flatMap(([node, all]) =>
        all
          .filter(({ repo }) => repo === name)
          .map(({ start, commit, changes }) => {
            const paths = changes.map(({ path }) => path);
            return { node, paths, before: at(start), after: at(commit) };
          }),
      ),
    };
  };
}

export async function checkContracts(
  run: Run,
  asked: RequirementOf<"contracts">,
  { heads, contents }: Subject,
): Promise<CommandResult> {
  const began = Date.now();
  const contracts = contractsOf(run.proposal.plan);
  const standings = await standingsOf(contracts, asked.wave, histories(run, heads, contents.work));
  const broken = standings.flatMap(({ departures }) => departures).filter(isBroken);
  const fault = [...new Set(broken.map(describeBreak))].join("\n\n");
  return {
    ...verdict(asked, fault),
    ms: Date.now() - began,
    tail: fault || standings.map(describeStanding).join("\n"),
    contracts: { heads, standings },
  };
}

const isBroken = ({ kind }: Departure): boolean => kind === "broken";

function describeBreak({ name, path, approved, actual }: Departure): string {
  const indented = (code: string): string => code.replace(/^/gm, "  ");
  const now = actual === null ? "It is gone." : `It is now:\n${indented(actual)}`;
  return `${name} in ${path} is frozen as:\n${indented(approved)}\n${now}`;
}

export async function checkNames(
  run: Run,
  asked: RequirementOf<"names">,
  { heads }: Subject,
): Promise<CommandResult> {
  const historyOf = histories(run, heads, asked.work);
  const clashes = [];
  for (const { name } of run.proposal.repos) clashes.push(...(await clashesIn(historyOf(name))));
  const lines = clashes.map(
    ({ name, by }) => `${name}: ${by.map(({ node, path }) => `${node} in ${path}`).join(", ")}`,
  );
  return { ...verdict(asked, lines.join("\n")), clashes };
}
