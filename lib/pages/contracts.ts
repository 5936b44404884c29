import { plannedStandings } from "../declarations/standing";
import { contractsOf, type ContractStanding } from "../plan/contracts";
import type { Plan } from "../plan/plan";
import { sameValue } from "../run/amendment";
import { latestComparison } from "../run/contracts";
import { latestProposal, type Run } from "../run/run";

export function plannedContracts(plan: Plan): Promise<ContractStanding[]> {
  return plannedStandings(contractsOf(plan));
}

/** Of the plan that the page shows. What an amendment rewords has yet to be compared. */
export async function contractsOfRun(run: Run): Promise<ContractStanding[]> {
  const [shown, inForce] = [contractsOf(latestProposal(run).plan), contractsOf(run.proposal.plan)];
  const compared = latestComparison(run)?.contracts.standings ?? [];
  const standings = shown.map(async (contract) => {
    const { kind, index, name } = contract;
    const known = compared.find(
      (one) => one.kind === kind && one.index === index && one.name === name,
    );
    if (known && inForce.some((one) => sameValue(one, contract))) return [known];
    const planned = await plannedStandings([contract]);
    return run.closed ? planned.map((one) => ({ ...one, state: "not-checked" as const })) : planned;
  });
  return (await Promise.all(standings)).flat();
}
